import { createLocks } from "@warden/async";
import { countOf, dayOf, toWardenError, WardenError } from "@warden/base";
import type { ArchiveReport, HealthCheck } from "@warden/protocol";
import type { Logger } from "pino";
import { ok, warn } from "../check.ts";
import { type ArchiveParts, archivePass } from "./archive-pass.ts";

const RETRY_MS = 3_600_000;

/** Runs the archive once a day and on request, one pass at a time. It stops for good when the store degrades. */
export class Archivist {
  private readonly withLock = createLocks();
  private waiting = 0;
  private last: { at: number; problems: ArchiveReport["problems"] } | null = null;
  private readonly stopping = new AbortController();

  constructor(private readonly parts: ArchiveParts & { log: Logger }) {}

  /** False while a pass is under way or about to be, when drafts and folders that are due are no fault. */
  get isAtRest(): boolean {
    return this.waiting === 0 && this.last !== null && dayOf(this.last.at) === dayOf(Date.now());
  }

  /** To be called often. It reads the clock, since a timer stands still while a laptop sleeps. */
  runIfDue(): void {
    const shouldRetry = this.last?.problems[0] && Date.now() - this.last.at > RETRY_MS;
    if (this.waiting === 0 && (!this.isAtRest || shouldRetry)) this.run().catch(() => {});
  }

  run(asOf?: string): Promise<ArchiveReport> {
    this.waiting++;
    return this.withLock("archive", () => this.pass(asOf).finally(() => this.waiting--));
  }

  check(): HealthCheck {
    const [first, ...others] = this.last?.problems ?? [];
    if (!first) return ok("archive", this.isAtRest ? "up to date" : "a pass is due or under way");
    const more = others.length > 0 ? ` (and ${countOf(others.length, "more problem")})` : "";
    return warn("archive", first.error + more, first.next_step);
  }

  async stop(): Promise<void> {
    const cause = "the archive was cut short: the daemon is stopping, or its store is degraded";
    this.stopping.abort(new WardenError("store_unavailable", cause, "nothing is lost; run `warden doctor`"));
    await this.withLock("archive", async () => {});
  }

  private async pass(asOf: string | undefined): Promise<ArchiveReport> {
    const { log } = this.parts;
    const { signal } = this.stopping;
    signal.throwIfAborted();
    const at = Date.now();
    const today = dayOf(at);
    try {
      const report = await archivePass(this.parts, asOf ?? today, signal);
      // A pass as of an earlier day leaves some of today's work undone.
      if (report.as_of >= today) this.last = { at, problems: report.problems };
      if (report.problems.length > 0) log.warn(report, "could not archive everything");
      else if (report.bundles.length > 0) log.info(report, "archived");
      return report;
    } catch (thrown) {
      const error = toWardenError(thrown);
      this.last = { at, problems: [{ error: error.message, next_step: error.nextStep }] };
      log.warn({ err: error }, "could not archive");
      throw error;
    }
  }
}
