import { createLocks } from "@warden/async";
import { toWardenError, WardenError } from "@warden/base";
import { isClosed } from "@warden/protocol";
import type { Logger } from "pino";
import type { ChangeServices } from "../../changes/services.ts";
import { awaitsDependencies, changeIdOf, wasHeldBack } from "../../runs/derived.ts";
import { runLabel } from "../../runs/lookup.ts";
import type { Handover, RunRecord } from "../../runs/record.ts";
import { amend } from "../../runs/transitions.ts";
import { type Standing, standingOf } from "./standing.ts";
import { withoutStarting } from "./without-starting.ts";

/** The dependencies of one run that were pending when they were last looked at, by `keyOf`. */
type Pending = Map<string, RunRecord>;

/**
 * Lets a waiting run into the queue once its dependencies are done, or fails it. An ending costs a look only for the runs
 * that wait for it. Nothing here needs to survive a crash, since start-up looks at each waiting run afresh.
 */
export class Dependencies {
  private readonly waiting = new Map<string, Pending>();
  /** The ids of the waiting runs, by the key of a dependency. */
  private readonly dependents = new Map<string, Set<string>>();
  /** The runs whose last look failed. */
  private readonly unknown = new Set<string>();
  private readonly withLock = createLocks();
  private isStopped = false;

  constructor(
    private readonly services: ChangeServices,
    private readonly log: Logger,
  ) {}

  start(): void {
    const { fleet } = this.services;
    fleet.changed.add((record) => this.notice(record));
    for (const record of fleet.all()) this.notice(record);
  }

  stop(): void {
    this.isStopped = true;
  }

  /** Call this when a change may stand otherwise although none of its runs has closed. */
  lookAgainAt(changeId: string): void {
    for (const id of this.dependents.get(changeId) ?? []) this.look(id, changeId);
  }

  onScan(): void {
    for (const id of [...this.unknown]) this.look(id);
  }

  private notice(record: RunRecord): void {
    const { id } = record;
    if (!awaitsDependencies(record) || record.internal.stop) this.forget(id);
    else if (!this.waiting.has(id)) {
      this.waiting.set(id, new Map());
      this.look(id);
    }
    if (isClosed(record.state)) this.lookAgainAt(keyOf(record));
  }

  /** With a key, it looks at the other dependencies only once that one was the last to be pending. */
  private look(id: string, key?: string): void {
    this.unknown.delete(id);
    // All looks take turns, so that a large plan does not start a git for each of its runs at once.
    void this.withLock("looks", async () => {
      const pending = this.waiting.get(id);
      if (!pending || this.isStopped) return;
      const dependency = key === undefined ? undefined : pending.get(key);
      if (dependency && pending.size > 1) {
        const standing = await standingOf(this.services, await this.find(dependency.id));
        if (standing.kind === "pending") return;
        if (standing.kind === "failed") return this.fail(id, standing);
        this.unwatch(id, keyOf(dependency));
      } else await this.lookAtAll(id);
    }).catch((error: unknown) => this.noteUnknown(id, error));
  }

  private async lookAtAll(id: string): Promise<void> {
    const handovers: Handover[] = [];
    const after = this.services.fleet.get(id)?.after ?? [];
    for (const dependencyId of after) {
      // It is watched before it is read, or it could end unnoticed in between.
      const key = this.watch(id, await this.find(dependencyId));
      const standing = await standingOf(this.services, await this.find(dependencyId));
      if (standing.kind === "failed") return this.fail(id, standing);
      if (standing.kind === "pending") continue;
      const { kind: _kind, ...handover } = standing;
      handovers.push(handover);
      this.unwatch(id, key);
    }
    if (handovers.length === after.length)
      this.settle(id, (current) => amend(current, { detail: null, internal: { handovers } }));
  }

  private fail(id: string, { run, why }: Extract<Standing, { kind: "failed" }>): void {
    const remedy = wasHeldBack(run)
      ? "a retry of that brings this one back too"
      : `retry or continue that, then run \`warden retry ${id}\``;
    const detail = `it comes after ${runLabel(run)}, which ${why}; ${remedy}`;
    this.settle(id, (current) => withoutStarting(current, "dependency_failed", detail));
  }

  /** The next look does not wait for the write, so that the store can commit those of many runs together. */
  private settle(id: string, change: (current: RunRecord) => RunRecord): void {
    this.update(id, change).catch((error: unknown) => this.noteUnknown(id, error));
  }

  private async noteUnknown(id: string, error: unknown): Promise<void> {
    if (this.isStopped || !this.waiting.has(id)) return;
    this.unknown.add(id);
    const { message, nextStep } = toWardenError(error);
    const detail = `cannot tell how the runs that it comes after stand: ${message}; ${nextStep}`;
    if (this.services.fleet.get(id)?.detail === detail) return;
    this.log.warn({ run: id, err: error }, "could not look at its dependencies; the next scan will");
    // A store that refuses this is reported by the health checks.
    await this.update(id, (current) => amend(current, { detail })).catch(() => {});
  }

  private update(id: string, change: (current: RunRecord) => RunRecord): Promise<unknown> {
    return this.services.fleet.update(id, (current) =>
      awaitsDependencies(current) && !current.internal.stop ? change(current) : null,
    );
  }

  private async find(id: string): Promise<RunRecord> {
    const run = await this.services.fleet.find(id);
    if (run) return run;
    throw new WardenError(
      "not_found",
      `the store has no run ${id}`,
      "cancel this run, and dispatch it again",
    );
  }

  private watch(id: string, dependency: RunRecord): string {
    const key = keyOf(dependency);
    if (this.waiting.get(id)?.set(key, dependency))
      this.dependents.set(key, (this.dependents.get(key) ?? new Set<string>()).add(id));
    return key;
  }

  private unwatch(id: string, key: string): void {
    this.waiting.get(id)?.delete(key);
    const ids = this.dependents.get(key);
    if (ids?.delete(id) && ids.size === 0) this.dependents.delete(key);
  }

  private forget(id: string): void {
    for (const key of this.waiting.get(id)?.keys() ?? []) this.unwatch(id, key);
    this.waiting.delete(id);
    this.unknown.delete(id);
  }
}

/** Any run of a change can alter how it stands. */
function keyOf({ id, git }: RunRecord): string {
  return git ? changeIdOf(git) : id;
}
