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

/** Lets a loop sleep until something has happened, without missing what happened while it was busy. */
export class Bell {
  private hasRung = false;
  private wake: (() => void) | null = null;

  readonly ring = (): void => {
    this.hasRung = true;
    this.wake?.();
  };

  /** True if it rang, false if the time ran out. */
  async wait(limitMs: number): Promise<boolean> {
    if (!this.hasRung) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        timer = setTimeout(resolve, limitMs);
      });
      clearTimeout(timer);
    }
    const { hasRung } = this;
    this.hasRung = false;
    return hasRung;
  }
}
