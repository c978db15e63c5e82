/** One kind of event, with typed listeners. */
export class Listeners<Value = void> {
  private readonly listeners = new Set<(value: Value) => void>();

  /** Returns the way to stop listening. */
  add(listener: (value: Value) => void): () => void {
    this.listeners.add(listener);
    return () => void this.listeners.delete(listener);
  }

  emit(value: Value): void {
    for (const listener of this.listeners) listener(value);
  }
}
