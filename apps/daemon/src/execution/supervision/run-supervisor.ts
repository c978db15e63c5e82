import { errnoOf, isWardenError, toWardenError, WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { DEFAULT_GRACE_MS, isClosed } from "@warden/protocol";
import {
  type AttemptFolder,
  FOR_SWITCH,
  hasRunner,
  loggedBytes,
  readOutputFault,
  readStatus,
  restoreWorkspace,
  syncAttempt,
} from "@warden/run-folder";
import type { Attempt } from "@warden/runtimes";
import type { Logger } from "pino";
import type { Runtimes } from "../../admission/runtimes.ts";
import type { Fleet } from "../../runs/fleet.ts";
import type { EventLog } from "../../runs/output/event-log.ts";
import { attemptOf, workspaceOf } from "../../runs/places.ts";
import type { Ending, RunRecord } from "../../runs/record.ts";
import { amend } from "../../runs/transitions.ts";
import { decide, needsObserving, type Step } from "./decide.ts";
import { finishesAtOnce } from "./finish.ts";
import type { Context, Observation } from "./observation.ts";
import { passMessagesOn, settleMessages } from "./switch-messages.ts";
import { switchAfter } from "./switch-mode.ts";

/** The work that is done before and after an attempt. Each step can be repeated. */
export interface AttemptSteps {
  prepare(record: RunRecord): Promise<void>;
  /** Called once the attempt's runner is proven gone. */
  reportLostMessages(record: RunRecord, folder: AttemptFolder): void;
  /** Called while the run's environment is still there. */
  beforeClose(record: RunRecord): Promise<void>;
  /** Gives the next record of a run that is `finishing`. */
  finish(record: RunRecord, ending: Ending): Promise<RunRecord>;
}

const LEFTOVER_GRACE_MS = 1000;
/** A sync that fails with one of these has dropped data, and a second one would not say so. */
const FAILED_WRITES = new Set<string | undefined>(["ENOSPC", "EDQUOT", "EIO"]);
const NO_LAUNCHES = { count: 0, lastAt: 0 };

/** Observes one run and does what `decide` says, one step at a time. */
export class RunSupervisor {
  /** Why the last pass could not get on. The next one tries again. */
  trouble: WardenError | null = null;
  private passes: Promise<void> | null = null;
  private isWanted = false;
  private isStopped = false;
  private attempt = 0;
  private launches = NO_LAUNCHES;
  private hasSyncFailed = false;
  private unwatch: (() => void) | null = null;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly dataDir: DataDir,
    private readonly fleet: Fleet,
    private readonly runtimes: Runtimes,
    private readonly events: EventLog,
    private readonly steps: AttemptSteps,
    private readonly context: Omit<Context, "now">,
    private readonly log: Logger,
    private readonly id: string,
    private readonly onTroubleChange: () => void,
  ) {}

  get isWatching(): boolean {
    return this.unwatch !== null;
  }

  /** Resolves once a pass that began after this call is over. It never rejects: see `trouble`. */
  wake(): Promise<void> {
    this.isWanted = true;
    this.passes ??= Promise.resolve().then(() => this.runPasses());
    return this.passes;
  }

  stop(): Promise<void> {
    this.isStopped = true;
    clearTimeout(this.timer);
    this.stopWatching();
    return this.passes ?? Promise.resolve();
  }

  private async runPasses(): Promise<void> {
    while (this.isWanted && !this.isStopped) {
      this.isWanted = false;
      const trouble = await this.pass().then(() => null, toWardenError);
      const isNews = trouble?.message !== this.trouble?.message;
      this.trouble = trouble;
      if (isNews && trouble) this.log.warn({ run: this.id, err: trouble }, "supervision is held up");
      if (isNews) this.onTroubleChange();
    }
    this.passes = null;
  }

  private async pass(): Promise<void> {
    const { fleet, events, dataDir } = this;
    const record = fleet.get(this.id);
    if (!record) return;
    const attempt = attemptOf(dataDir, record);
    this.follow(record, attempt);
    const observation = needsObserving(record) ? await this.observe(record, attempt) : null;
    // Events are caught up after the observation, so that they are never behind the record that results from it.
    events.tryCatchUp(record);
    if (observation?.attemptStatus.kind === "gone" && !observation.attemptStatus.leftovers) {
      await Promise.all([this.sync(attempt), this.closePanes(record, attempt)]);
      // A runner that was stopped during a check has left the check's copy in the workspace's place.
      if (record.internal.check) await restoreWorkspace(workspaceOf(dataDir, record.id));
      if (this.hasSyncFailed) observation.outputFault = "output_lost";
    }
    const step = decide(record, observation, { ...this.context, now: new Date() });
    if (!this.isStopped) await this.take(step, record, attempt);
  }

  private async observe(record: RunRecord, attempt: Attempt): Promise<Observation> {
    const { folder } = attempt;
    const attemptStatus = await this.runtimes.of(record).observe(attempt);
    if (attemptStatus.kind === "gone" && !attemptStatus.leftovers) {
      const switches = record.internal.switchOrder && switchAfter(record, attemptStatus, readStatus(folder));
      if (switches) passMessagesOn(folder);
      else this.steps.reportLostMessages(record, folder);
    }
    // Read this second, so that a runner that is seen to be gone has written its last status.
    const runner = hasRunner(folder) ? { status: readStatus(folder) } : null;
    const outputFault = runner ? null : readOutputFault(folder);
    return {
      attemptStatus,
      runner,
      outputBytes: loggedBytes(folder.run),
      outputFault,
      launches: this.launches,
    };
  }

  /** Output and events reach the disk before the record says that the attempt is over, and so before its workspace goes. */
  private async sync({ folder }: Attempt): Promise<void> {
    try {
      await syncAttempt(folder);
    } catch (error) {
      if (!FAILED_WRITES.has(errnoOf(error))) throw error;
      this.log.error({ run: this.id, err: error }, "could not sync the run's files");
      this.hasSyncFailed = true;
    }
  }

  private async closePanes(record: RunRecord, attempt: Attempt): Promise<void> {
    const { runtimes } = this;
    if (runtimes.of(record).hasPanes) await runtimes.local.closeFurtherPanes(attempt);
  }

  // A stored change wakes the supervisor by itself, as does a file that the attempt writes.
  private async take(step: Step, record: RunRecord, attempt: Attempt): Promise<void> {
    const { fleet } = this;
    const runtime = this.runtimes.of(record);
    switch (step.kind) {
      case "rest":
        return this.rest(step.forMs);
      case "unknown":
        throw new WardenError(
          "runtime_unavailable",
          `cannot see the run: ${step.cause}`,
          "run `warden doctor`",
        );
      case "commit":
        return this.advance(record, step.next);
      case "launch":
        return this.launch(record, attempt);
      case "withdraw":
        this.isWanted ||= runtime.withdraw(attempt);
        return;
      case "stop": {
        if (step.actor === FOR_SWITCH) await settleMessages(attempt.folder);
        const usualMs = step.actor === null ? LEFTOVER_GRACE_MS : DEFAULT_GRACE_MS;
        const graceMs = (): number => fleet.get(this.id)?.internal.stop?.graceMs ?? usualMs;
        await runtime.stop(attempt, { actor: step.actor, graceMs });
        this.isWanted = true;
        return;
      }
      case "finish":
        // Delivery adds events after the attempt's own have been synced.
        if (record.started_at !== null) await this.sync(attempt);
        return this.commit(record, await this.steps.finish(record, step.ending));
    }
  }

  private rest(forMs: number | undefined): void {
    clearTimeout(this.timer);
    if (forMs !== undefined) this.timer = setTimeout(() => void this.wake(), forMs);
  }

  private async advance(seen: RunRecord, next: RunRecord): Promise<void> {
    const { ending } = next.internal;
    if (!ending || !finishesAtOnce(next)) return this.commit(seen, next);
    try {
      await this.commit(seen, await this.steps.finish(next, ending));
    } catch {
      // Whatever is in the way will be met again, and reported, once the run is shown as `finishing`.
      await this.commit(seen, next);
    }
  }

  /** Stores `next`, unless someone has changed the record since it was observed. */
  private async commit(seen: RunRecord, next: RunRecord): Promise<void> {
    const { fleet, events } = this;
    if (isClosed(next.state)) await this.steps.beforeClose(next);
    const endsAttempt = needsObserving(seen) && (!needsObserving(next) || next.attempt !== seen.attempt);
    const stored = endsAttempt || isClosed(next.state) ? events.withChecksum(next) : next;
    await fleet.update(this.id, (current) => (current === seen ? stored : null));
  }

  private async launch(record: RunRecord, attempt: Attempt): Promise<void> {
    const { fleet } = this;
    const runtime = this.runtimes.of(record);
    if (!runtime.isPrepared(attempt)) {
      try {
        await this.steps.prepare(record);
      } catch (error) {
        if (!isWardenError(error, "bad_input", "conflict", "git_failed")) throw error;
        const launchError = `${error.message}; ${error.nextStep}`;
        await fleet.update(this.id, (current) => amend(current, { internal: { launchError } }));
        return;
      }
    }
    // Making a workspace takes time, and the run may have been cancelled meanwhile.
    if (this.isStopped || fleet.get(this.id)?.internal.stop) return;
    this.follow(record, attempt);
    const isNew = await runtime.launch(attempt);
    this.launches = { count: Math.max(1, this.launches.count + Number(isNew)), lastAt: Date.now() };
  }

  private follow(record: RunRecord, attempt: Attempt): void {
    if (this.attempt !== record.attempt || !needsObserving(record)) {
      this.stopWatching();
      this.attempt = record.attempt;
      this.launches = NO_LAUNCHES;
    }
    const runtime = this.runtimes.of(record);
    if (this.unwatch || !needsObserving(record) || !runtime.isPrepared(attempt)) return;
    this.unwatch = runtime.watch(attempt, () => void this.wake());
  }

  private stopWatching(): void {
    this.unwatch?.();
    this.unwatch = null;
  }
}
