import { Listeners } from "@warden/async";
import type { WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { isClosed } from "@warden/protocol";
import { loggedBytes, outputSize, runFolder } from "@warden/run-folder";
import type { PaneScan } from "@warden/runtimes";
import type { Logger } from "pino";
import type { Fleet } from "../../runs/fleet.ts";
import type { EventLog } from "../../runs/output/event-log.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { SavedEnvironments } from "../../secrets/saved-environments.ts";
import type { RunSupervisor } from "./run-supervisor.ts";

/** Makes the supervisor of one run. */
export type Supervise = (id: string, onTroubleChange: () => void) => RunSupervisor;

/** Keeps a `RunSupervisor` for each open run that has left the queue, and wakes it when there is reason to look. */
export class Supervisor {
  /** Its listeners are given the run's id. */
  readonly troubleChanged = new Listeners<string>();
  private readonly supervisors = new Map<string, RunSupervisor>();
  private isStopped = false;

  constructor(
    private readonly dataDir: DataDir,
    private readonly fleet: Fleet,
    private readonly environments: SavedEnvironments,
    private readonly events: EventLog,
    private readonly maxLogBytes: number,
    private readonly log: Logger,
    private readonly supervise: Supervise,
  ) {}

  /** Resolves once each run has been looked at. Start-up is a pass like any other. */
  async start(): Promise<void> {
    const { fleet } = this;
    fleet.changed.add((record) => void this.notice(record));
    await Promise.all(fleet.all().map((record) => this.notice(record)));
  }

  /** Resolves after a fresh pass, to what held it up, if anything did. */
  async wake(id: string): Promise<WardenError | null> {
    if (this.isStopped || !this.fleet.get(id)) return null;
    const supervisor = this.supervisors.get(id) ?? this.supervise(id, () => this.troubleChanged.emit(id));
    this.supervisors.set(id, supervisor);
    await supervisor.wake();
    return supervisor.trouble;
  }

  /** The safety net: wakes each run's supervisor, unless its pane was seen and its files are being watched. */
  sweep(sight: PaneScan): void {
    const hasPane = (id: string): boolean => sight.kind !== "blind" && sight.seen.has(id);
    const { fleet, dataDir, maxLogBytes } = this;
    for (const [id, supervisor] of this.supervisors) {
      const { state, interactive } = fleet.get(id) ?? {};
      const sizeOf = interactive ? loggedBytes : outputSize;
      const isQuiet =
        state === "running"
          ? supervisor.isWatching && hasPane(id) && sizeOf(runFolder(dataDir.runs, id)) <= maxLogBytes
          : state === "interrupted" || state === "queued";
      if (!isQuiet || supervisor.trouble) void supervisor.wake();
    }
  }

  troubleOf(id: string): WardenError | null {
    return this.supervisors.get(id)?.trouble ?? null;
  }

  troubles(): { id: string; error: WardenError }[] {
    return [...this.supervisors].flatMap(([id, { trouble }]) => (trouble ? [{ id, error: trouble }] : []));
  }

  /** No further step begins. Resolves when those under way are over. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all([...this.supervisors.values()].map((supervisor) => supervisor.stop()));
  }

  // Delete the saved environment only after the close is committed, or a power cut could leave an open run without it.
  private forgetEnvironment({ id, internal }: RunRecord): void {
    try {
      this.environments.remove(id, internal.fallbacks?.length);
    } catch (error) {
      this.log.error({ run: id, err: error }, "could not remove the run's environment; the next start will");
    }
  }

  private async notice(record: RunRecord): Promise<void> {
    if (isClosed(record.state)) {
      this.forgetEnvironment(record);
      this.events.tryCatchUp(record);
      void this.supervisors.get(record.id)?.stop();
      this.supervisors.delete(record.id);
    } else if (record.state !== "queued" || record.internal.stop) {
      await this.wake(record.id);
    }
  }
}
