import { Listeners } from "@warden/async";
import type { Attempt, LocalRuntime, PaneScan } from "@warden/runtimes";
import type { Logger } from "pino";

const SCAN_INTERVAL_MS = 2000;

/** Scans tmux at intervals: never two scans at once, and no burst to make up for missed ones. */
export class TmuxScanner {
  readonly scanned = new Listeners<PaneScan>();
  private scanning: Promise<PaneScan> | null = null;
  private timer: NodeJS.Timeout | undefined;
  private isStopped = false;

  constructor(
    private readonly runtime: LocalRuntime,
    private readonly active: () => Attempt[],
    private readonly log: Logger,
  ) {}

  /** Scans now, or joins the scan that is under way. */
  scan(): Promise<PaneScan> {
    clearTimeout(this.timer);
    this.scanning ??= this.runtime.scan(this.active).then((sight) => {
      this.scanning = null;
      if (!this.isStopped) this.announce(sight);
      return sight;
    });
    return this.scanning;
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  private announce(sight: PaneScan): void {
    this.timer = setTimeout(() => void this.scan(), SCAN_INTERVAL_MS);
    try {
      this.scanned.emit(sight);
    } catch (error) {
      this.log.error({ err: error }, "could not act on a scan");
    }
  }
}
