/** Gives each call a deadline. After one has missed it, that call is the only probe, and no other is sent. */
export class Deadline {
  private overdue = 0;
  private since = 0;

  constructor(
    private readonly limitMs: number,
    private readonly explain: (silentMs: number) => Error,
    private readonly onAnswer: () => void,
  ) {}

  /** How long an answer has been outstanding past its deadline, or null if none is. */
  get silentMs(): number | null {
    return this.overdue > 0 ? Date.now() - this.since : null;
  }

  run<Value>(call: () => Promise<Value>): Promise<Value> {
    const { silentMs } = this;
    if (silentMs !== null) return Promise.reject(this.explain(silentMs));
    return new Promise((resolve, reject) => {
      const startedAt = Date.now();
      let state: "waiting" | "late" | "settled" = "waiting";
      const giveUp = (): void => {
        if (state !== "waiting") return;
        state = "late";
        if (this.overdue++ === 0) this.since = startedAt;
        reject(this.explain(this.limitMs));
      };
      // If this process was the one that stood still, the answer is already in the pipe: read that first.
      const timer = setTimeout(() => setImmediate(giveUp), this.limitMs);
      call()
        .finally(() => {
          clearTimeout(timer);
          if (state === "late" && --this.overdue === 0) this.onAnswer();
          state = "settled";
        })
        .then(resolve, reject);
    });
  }
}
