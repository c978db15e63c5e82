import { Listeners } from "@warden/async";
import type { DataDir } from "@warden/base/data-dir";
import type { Attempt, PaneScan } from "@warden/runtimes";
import type { Logger } from "pino";
import type { Runtimes } from "../../admission/runtimes.ts";
import type { Fleet } from "../../runs/fleet.ts";
import { attemptOf } from "../../runs/places.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";

const SCAN_INTERVAL_MS = 2000;

/** Scans tmux at intervals: never two scans at once, and no burst to make up for missed ones. */
export class TmuxScanner {
  readonly scanned = new Listeners<PaneScan>();
  private scanning: Promise<PaneScan> | null = null;
  private timer: NodeJS.Timeout | undefined;
  private isStopped = false;

  constructor(
    private readonly dataDir: DataDir,
    private readonly runtimes: Runtimes,
    private readonly gate: StoreGate<{ fleet: Fleet }>,
    private readonly log: Logger,
  ) {}

  /** Scans now, or joins the scan that is under way. */
  scan(): Promise<PaneScan> {
    clearTimeout(this.timer);
    this.scanning ??= this.runtimes.local
      .scan(() => this.expected())
      .then((sight) => {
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

  /** The attempts that should have a pane. None is known while the store is damaged or away. */
  private expected(): Attempt[] {
    return (this.gate.servicesIfWhole?.fleet.active() ?? [])
      .filter((record) => this.runtimes.of(record).hasPanes)
      .map((record) => attemptOf(this.dataDir, record));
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
