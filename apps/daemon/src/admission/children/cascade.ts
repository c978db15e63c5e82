import { DEFAULT_GRACE_MS, type Reason } from "@warden/protocol";
import type { Logger } from "pino";
import type { Fleet } from "../../runs/fleet.ts";
import { WARDEN } from "../../runs/history.ts";
import type { RunRecord, StopOrder } from "../../runs/record.ts";
import { amend } from "../../runs/transitions.ts";
import type { OpenDescendants } from "./open-descendants.ts";

/** When a run ends for one of these reasons, its descendants are cancelled. After any other end they go on. */
const STOPPED: Partial<Record<Reason, string>> = {
  operator: "was cancelled",
  budget_exceeded: "ran out of budget",
  timed_out: "timed out",
};

/** Cancels the descendants of runs that were stopped. */
export class Cascade {
  /** By the id of the stopped run. */
  private readonly orders = new Map<string, Omit<StopOrder, "at">>();

  constructor(
    private readonly fleet: Fleet,
    private readonly open: OpenDescendants,
    private readonly log: Logger,
  ) {}

  notice(record: RunRecord): void {
    if (this.orders.has(record.id) || this.open.of(record.id).length === 0) return;
    const { id, internal } = record;
    const { reason } = internal.stop ?? internal.ending ?? record;
    if (reason === null || !STOPPED[reason]) return;
    const actor = (internal.stop ?? internal.ending ?? internal.history.at(-1))?.actor ?? WARDEN;
    const detail = `run ${id}, which it came from, ${STOPPED[reason]}`;
    const graceMs = internal.stop?.graceMs ?? DEFAULT_GRACE_MS;
    this.orders.set(id, { state: "cancelled", reason, detail, actor, graceMs });
    this.enforce();
  }

  /** Each scan calls this too, so that an order which the store refused is given again. */
  enforce(): void {
    for (const [id, order] of this.orders) {
      const descendants = this.open.of(id);
      if (descendants.length === 0) this.orders.delete(id);
      for (const record of descendants) orderStop(this.fleet, record, order, this.log);
    }
  }
}

export function orderStop(fleet: Fleet, record: RunRecord, order: Omit<StopOrder, "at">, log: Logger): void {
  if (isEnding(record)) return;
  const stop = { ...order, at: new Date().toISOString() };
  fleet
    .update(record.id, (current) => (isEnding(current) ? null : amend(current, { internal: { stop } })))
    .catch((err) => log.warn({ run: record.id, err }, "could not stop a run with its family"));
}

export function isEnding({ internal, ended_at }: RunRecord): boolean {
  return internal.stop !== null || internal.ending !== null || ended_at !== null;
}
