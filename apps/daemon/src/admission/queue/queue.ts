import { createLocks, Listeners } from "@warden/async";
import type { QueueStatus, Run } from "@warden/protocol";
import type { Documents } from "@warden/store";
import type { Logger } from "pino";
import type { Projects } from "../../repos/projects/projects.ts";
import { awaitsDependencies } from "../../runs/derived.ts";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunRecord } from "../../runs/record.ts";
import { enter } from "../../runs/transitions.ts";
import type { Budgets } from "../../spend/budgets.ts";
import type { AgentUsage } from "../../spend/usage/agent-usage.ts";
import type { Families } from "../children/families.ts";
import type { Runtimes } from "../runtimes.ts";
import { Capacity } from "./capacity.ts";
import type { Ports } from "./ports.ts";
import { Turns } from "./turns.ts";
import { usageLimitOn } from "./usage-waits.ts";

interface QueueSetting {
  paused: boolean;
  actor: string;
}

const SETTING_ID = "queue";

/** Gives free slots to queued runs: by turns among the projects, and oldest first within one. */
export class Queue {
  readonly pauseChanged = new Listeners();
  private readonly admitting = new Map<string, RunRecord>();
  private readonly turns = new Turns();
  private isPaused = false;
  private isScheduled = false;
  private isStopped = false;
  private timer: NodeJS.Timeout | undefined;
  private readonly withLock = createLocks();

  constructor(
    private readonly fleet: Fleet,
    private readonly projects: Projects,
    private readonly budgets: Budgets,
    private readonly usage: AgentUsage,
    private readonly families: Families,
    private readonly runtimes: Runtimes,
    private readonly ports: Ports,
    private readonly settings: Documents<QueueSetting>,
    private readonly maxConcurrent: number,
    private readonly bootId: string,
    private readonly log: Logger,
  ) {}

  /** Reads whether the queue is paused, and from then on keeps track of which runs are queued. */
  async load(): Promise<void> {
    this.isPaused = (await this.settings.get(SETTING_ID))?.value.paused ?? false;
    for (const record of this.fleet.all()) this.notice(record);
    this.fleet.changed.add((record) => this.notice(record));
  }

  /** From now on, free slots are filled whenever a run or a project changes. */
  start(): void {
    this.fleet.changed.add(() => this.advance());
    this.projects.changed.add(() => this.advance());
    this.usage.limitsChanged.add(() => this.advance());
  }

  status(): QueueStatus {
    const { fleet, maxConcurrent } = this;
    const queued = fleet.inState("queued").size;
    return { paused: this.isPaused, queued, active: fleet.active().length, max_concurrent: maxConcurrent };
  }

  waitingFor(record: RunRecord): Run["waiting_for"] {
    const { fleet, runtimes, maxConcurrent } = this;
    if (awaitsDependencies(record)) return "dependency";
    if (this.isPaused) return "paused";
    if (record.command === null && this.budgets.holdBack(record.project)) return "budget";
    if (usageLimitOn(this.usage, record)) return "usage_limit";
    if (delayOf(record) > 0) return null;
    const runtime = runtimes.of(record);
    if (runtimes.faultOf(runtime)) return "runtime";
    const isTight = runtimes.poolOf(runtime).capacity() < maxConcurrent;
    return isTight && !new Capacity(runtimes, fleet.active()).has(record) ? "runtime" : "slot";
  }

  setPaused(paused: boolean, actor: string): Promise<QueueStatus> {
    return this.withLock(SETTING_ID, async () => {
      const { settings } = this;
      const rev = ((await settings.get(SETTING_ID))?.rev ?? 0) + 1;
      await settings.put({ id: SETTING_ID, rev, keys: {}, unique: [], value: { paused, actor } });
      this.isPaused = paused;
      if (!paused) await this.usage.liftLimits();
      this.pauseChanged.emit();
      this.advance();
      return this.status();
    });
  }

  /** Call this whenever a run might be able to start. Calls in one turn of the event loop make one pass. */
  advance(): void {
    if (this.isScheduled) return;
    this.isScheduled = true;
    setImmediate(() => {
      this.isScheduled = false;
      if (!this.isPaused && !this.isStopped) this.fillSlots();
    });
  }

  stop(): void {
    this.isStopped = true;
    clearTimeout(this.timer);
  }

  private notice(record: RunRecord): void {
    // Looking its runtime up marks that as in use, so that its capacity is counted from now on.
    this.runtimes.of(record);
    this.turns.notice(record);
  }

  private fillSlots(): void {
    const { fleet, projects, budgets, usage, runtimes, maxConcurrent } = this;
    const taken = new Map([
      ...this.admitting,
      ...fleet.active().map((record) => [record.id, record] as const),
    ]);
    const held = new Map<string | null, number>();
    for (const { project } of taken.values()) held.set(project, (held.get(project) ?? 0) + 1);
    let soonest = Number.POSITIVE_INFINITY;
    function isReady(record: RunRecord): boolean {
      const delay = delayOf(record);
      if (delay > 0) soonest = Math.min(soonest, delay);
      const waits = delay > 0 || awaitsDependencies(record) || usageLimitOn(usage, record) !== null;
      return !waits && !taken.has(record.id) && !record.internal.stop;
    }
    const capacity = new Capacity(runtimes, taken.values());
    const chosen = this.turns.take(Math.min(maxConcurrent - taken.size, capacity.total), {
      held,
      limitOf: (project) => projects.get(project)?.max_concurrent ?? Number.POSITIVE_INFINITY,
      isOutOfBudget: (project) => budgets.holdBack(project),
      // Each run that is found ready is taken.
      isReady: (record) => isReady(record) && capacity.take(record),
    });
    for (const record of chosen) taken.set(record.id, record);
    const guests = this.families.open
      .guests(
        taken,
        (child) => isReady(child) && (child.command !== null || !budgets.holdBack(child.project)),
      )
      .filter((child) => capacity.take(child));
    for (const record of [...chosen, ...guests]) void this.admit(record);
    clearTimeout(this.timer);
    if (Number.isFinite(soonest)) this.timer = setTimeout(() => this.advance(), Math.min(soonest, 60_000));
  }

  private async admit(record: RunRecord): Promise<void> {
    const { id } = record;
    const { fleet, ports, bootId, log } = this;
    this.admitting.set(id, record);
    try {
      await fleet.update(id, (current) =>
        current.state === "queued" && !current.internal.stop
          ? enter(
              current,
              "starting",
              { time: new Date().toISOString() },
              { port: ports.take(id), internal: { bootId } },
            )
          : null,
      );
      this.advance();
    } catch (error) {
      // The next scan tries again. Trying at once would spin on a full disk.
      log.warn({ run: id, err: error }, "could not start a queued run");
    } finally {
      this.admitting.delete(id);
    }
  }
}

function delayOf({ internal }: RunRecord): number {
  return internal.notBefore === null ? 0 : Date.parse(internal.notBefore) - Date.now();
}
