import { createLocks, Listeners } from "@warden/async";
import { fallbackFor, usageLimitOn } from "../../admission/queue/usage-waits.ts";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunRecord } from "../../runs/record.ts";
import { fallbacksLeft } from "../../runs/usage-limit.ts";
import type { AgentUsage } from "../../spend/usage/agent-usage.ts";
import type { Controller, Records } from "../controller.ts";
import { type Facts, reconcile, type TakeOver } from "./reconcile.ts";

/** Looks after the queued runs that have a fallback, while their agent is at a usage limit. */
export class FallbackController implements Controller<RunRecord, Facts, never, TakeOver> {
  readonly name = "fallback";
  readonly records: Records<RunRecord>;
  readonly reconcile = reconcile;

  constructor(
    private readonly fleet: Fleet,
    private readonly usage: AgentUsage,
  ) {
    const waits = (run: RunRecord): boolean =>
      run.state === "queued" && fallbacksLeft(run).length > 0 && usageLimitOn(usage, run) !== null;
    const changed = new Listeners();
    fleet.changed.add((run) => waits(run) && changed.emit());
    usage.limitsChanged.add(() => changed.emit());
    this.records = {
      changed,
      all: () => [...fleet.inState("queued").values()].filter(waits),
      get: (id) => fleet.get(id),
      withLock: createLocks(),
    };
  }

  keyOf({ id }: RunRecord): string {
    return id;
  }

  async dueAt(_run: RunRecord, now: number): Promise<number> {
    return now;
  }

  async observe(run: RunRecord): Promise<Facts> {
    return { isLimited: usageLimitOn(this.usage, run) !== null, ...fallbackFor(this.usage, run) };
  }

  /** It starts no run: the one that there is goes on. */
  async start(_run: RunRecord, start: never): Promise<never> {
    return start;
  }

  /** If the run was started or cancelled since the look, that stands. */
  async apply({ seen, next }: TakeOver): Promise<void> {
    await this.fleet.update(seen.id, (current) => (current === seen ? next : null));
  }
}
