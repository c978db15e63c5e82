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
