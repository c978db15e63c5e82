/** Lets a loop sleep until something has happened, without missing what happened while it was busy. */
export class Wakeup {
  private isSignalled = false;
  private wake: (() => void) | null = null;

  readonly signal = (): void => {
    this.isSignalled = true;
    this.wake?.();
  };

  /** True if it was signalled, false if the time ran out. */
  async wait(limitMs: number): Promise<boolean> {
    if (!this.isSignalled) {
      let timer: NodeJS.Timeout | undefined;
      await new Promise<void>((resolve) => {
        this.wake = resolve;
        timer = setTimeout(resolve, limitMs);
      });
      clearTimeout(timer);
    }
    const { isSignalled } = this;
    this.isSignalled = false;
    return isSignalled;
  }
}
