import { isWardenError } from "@warden/base";
import type { RunState } from "../runs/run-state.ts";
import type { Engine } from "./engine.ts";

const DELAY_MS = 500;
const LARGEST_BACKLOG = 2000;

/** The writes that no caller waits for: the feed's copy, tombstones, compaction, and retries after a failure. */
export class Upkeep {
  private timer: NodeJS.Timeout | undefined;
  private queued = false;
  private stopped = false;

  constructor(
    private readonly engine: Engine,
    private readonly runs: RunState,
    private readonly compactable: string[],
  ) {}

  readonly schedule = (): void => {
    if (this.stopped) return;
    const urgent =
      this.runs.feed.backlog > LARGEST_BACKLOG ||
      this.compactable.some((name) => this.engine.needsCompaction(name));
    if (urgent && !this.engine.writeFailure) this.run();
    else this.timer ??= setTimeout(() => this.run(), DELAY_MS).unref();
  };

  stop(): void {
    this.stopped = true;
    clearTimeout(this.timer);
  }

  private run(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.queued) return;
    this.queued = true;
    this.engine
      .withLock(() => this.work())
      .catch((error) => {
        // `writeFailure` reports the error, and the next try may find the disk well again.
        if (this.engine.writeFailure && !isWardenError(error, "store_degraded")) this.schedule();
      });
  }

  private async work(): Promise<void> {
    this.queued = false;
    await this.engine.recover();
    // Compaction drops the transitions that lines carry, so the feed must have them first.
    await this.runs.settle();
    for (const name of this.compactable) {
      if (this.engine.needsCompaction(name)) await this.engine.compact(name);
    }
  }
}
