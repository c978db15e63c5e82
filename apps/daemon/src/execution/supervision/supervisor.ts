import { Listeners } from "@warden/async";
import { isClosed, type WardenError } from "@warden/protocol";
import { loggedBytes, outputSize, runFolder } from "@warden/run-folder";
import type { RunRecord } from "../../runs/record.ts";
import { Minder, type MinderParts } from "./run-supervisor.ts";

/** Keeps a minder for each open run that has left the queue, and wakes it when there is reason to look. */
export class Supervisor {
  /** With the run's id. */
  readonly troubleChanged = new Listeners<string>();
  private readonly minders = new Map<string, Minder>();
  private isStopped = false;

  constructor(private readonly parts: MinderParts) {}

  /** Resolves once each run has been looked at. Start-up is a pass like any other. */
  async start(): Promise<void> {
    const { fleet } = this.parts;
    fleet.changed.add((record) => void this.notice(record));
    await Promise.all(fleet.all().map((record) => this.notice(record)));
  }

  /** Resolves after a fresh pass, to what held it up, if anything did. */
  async wake(id: string): Promise<WardenError | null> {
    if (this.isStopped || !this.parts.fleet.get(id)) return null;
    const minder = this.minders.get(id) ?? new Minder(this.parts, id, () => this.troubleChanged.emit(id));
    this.minders.set(id, minder);
    await minder.wake();
    return minder.trouble;
  }

  /** The safety net: looks at each run for which neither a pane nor a watch on its files can vouch. */
  sweep(hasPane: (id: string) => boolean): void {
    const { fleet, dataDir, maxLogBytes } = this.parts;
    for (const [id, minder] of this.minders) {
      const { state, interactive } = fleet.get(id) ?? {};
      const sizeOf = interactive ? loggedBytes : outputSize;
      const isQuiet =
        state === "running"
          ? minder.isWatching && hasPane(id) && sizeOf(runFolder(dataDir.runs, id)) <= maxLogBytes
          : state === "interrupted" || state === "queued";
      if (!isQuiet || minder.trouble) void minder.wake();
    }
  }

  troubleOf(id: string): WardenError | null {
    return this.minders.get(id)?.trouble ?? null;
  }

  troubles(): { id: string; error: WardenError }[] {
    return [...this.minders].flatMap(([id, { trouble }]) => (trouble ? [{ id, error: trouble }] : []));
  }

  /** No further step begins. Resolves when those under way are over. */
  async stop(): Promise<void> {
    this.isStopped = true;
    await Promise.all([...this.minders.values()].map((minder) => minder.stop()));
  }

  // In the instant in which the run closes. Any sooner, and a power cut could leave an open run without it.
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
      void this.minders.get(record.id)?.stop();
      this.minders.delete(record.id);
    } else if (record.state !== "queued" || record.internal.stop) {
      await this.wake(record.id);
    }
  }
}
