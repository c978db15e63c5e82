import { MAX_TIMER_MS } from "@warden/base";

const REST_PER_WORK = 10;
const MAX_REST_MS = 3_600_000;
const QUICK_MS = 2000;

/**
 * Work that is done at intervals, and on request. It never runs twice at once, and the longer it takes the rarer
 * it gets, so that it stays a small share of the daemon's time however large the fleet's history grows.
 */
export class Chore {
  private running: Promise<void> | null = null;
  private timer: NodeJS.Timeout | undefined;
  private endedAt = 0;
  private tookMs = 0;
  private readonly stopping = new AbortController();

  /** `work` reports its own failures. An interval at whose end it is not due passes without it. */
  constructor(
    private readonly intervalMs: number,
    private readonly work: (signal: AbortSignal) => Promise<void>,
    private readonly isDue: () => boolean = () => true,
  ) {}

  schedule(): void {
    clearTimeout(this.timer);
    if (this.stopping.signal.aborted) return;
    const delayMs = Math.max(this.intervalMs, Math.min(this.tookMs * REST_PER_WORK, MAX_REST_MS));
    this.timer = setTimeout(
      () => void (this.isDue() ? this.run() : this.schedule()),
      Math.min(delayMs, MAX_TIMER_MS),
    );
  }

  /** For someone who wants a fresh result. Slow work that has only just been done is not repeated. */
  refresh(): Promise<void> {
    const isRested = this.tookMs < QUICK_MS || Date.now() - this.endedAt > this.tookMs * REST_PER_WORK;
    return isRested ? this.run() : (this.running ?? Promise.resolve());
  }

  async stop(): Promise<void> {
    this.stopping.abort();
    clearTimeout(this.timer);
    await this.running;
  }

  private run(): Promise<void> {
    if (this.stopping.signal.aborted) return Promise.resolve();
    const startedAt = Date.now();
    this.running ??= this.work(this.stopping.signal).finally(() => {
      this.running = null;
      this.endedAt = Date.now();
      this.tookMs = this.endedAt - startedAt;
      this.schedule();
    });
    return this.running;
  }
}
