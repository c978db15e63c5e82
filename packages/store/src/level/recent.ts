/** Keeps at least the `size` values that were used last, and at most twice as many. */
export class Recent<Key, Value> {
  private newer = new Map<Key, Value>();
  private older = new Map<Key, Value>();

  constructor(private readonly size: number) {}

  get(key: Key): Value | undefined {
    const value = this.newer.get(key);
    if (value !== undefined) return value;
    const aged = this.older.get(key);
    return aged === undefined ? undefined : this.set(key, aged);
  }

  set(key: Key, value: Value): Value {
    this.older.delete(key);
    if (this.newer.size >= this.size) [this.older, this.newer] = [this.newer, new Map()];
    this.newer.set(key, value);
    return value;
  }

  values(): Value[] {
    return [...this.older.values(), ...this.newer.values()];
  }
}
