import { Listeners } from "@warden/async";
import type { WardenError } from "@warden/base";
import { isClosed } from "@warden/protocol";
import { loggedBytes, outputSize, runFolder } from "@warden/run-folder";
import type { RunRecord } from "../../runs/record.ts";
import { RunSupervisor, type SupervisorParts } from "./run-supervisor.ts";

/** Keeps a `RunSupervisor` for each open run that has left the queue, and wakes it when there is reason to look. */
export class Supervisor {
  /** With the run's id. */
  readonly troubleChanged = new Listeners<string>();
  private readonly supervisors = new Map<string, RunSupervisor>();
  private isStopped = false;

  constructor(private readonly parts: SupervisorParts) {}

  /** Resolves once each run has been looked at. Start-up is a pass like any other. */
  async start(): Promise<void> {
    const { fleet } = this.parts;
    fleet.changed.add((record) => void this.notice(record));
    await Promise.all(fleet.all().map((record) => this.notice(record)));
  }

  /** Resolves after a fresh pass, to what held it up, if anything did. */
  async wake(id: string): Promise<WardenError | null> {
    if (this.isStopped || !this.parts.fleet.get(id)) return null;
    const supervisor =
      this.supervisors.get(id) ?? new RunSupervisor(this.parts, id, () => this.troubleChanged.emit(id));
    this.supervisors.set(id, supervisor);
    await supervisor.wake();
    return supervisor.trouble;
  }

  /** The safety net: looks at each run for which neither a pane nor a watch on its files can vouch. */
  sweep(hasPane: (id: string) => boolean): void {
    const { fleet, dataDir, maxLogBytes } = this.parts;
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
  private forgetEnvironment(id: string): void {
    try {
      this.parts.environments.remove(id);
    } catch (error) {
      this.parts.log.error(
        { run: id, err: error },
        "could not remove the run's environment; the next start will",
      );
    }
  }

  private async notice(record: RunRecord): Promise<void> {
    if (isClosed(record.state)) {
      this.forgetEnvironment(record.id);
      this.parts.events.tryCatchUp(record);
      void this.supervisors.get(record.id)?.stop();
      this.supervisors.delete(record.id);
    } else if (record.state !== "queued" || record.internal.stop) {
      await this.wake(record.id);
    }
  }
}
