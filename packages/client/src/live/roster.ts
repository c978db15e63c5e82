import { byUrgency, needsOperator } from "@warden/presentation";
import { isClosed, type Run } from "@warden/protocol";
import type { RunList } from "../find-runs.ts";
import type { FleetView } from "./fleet-state.ts";

export const CLOSED_KEPT = 100;

/** The runs of one snapshot, with the changes since. Sorting waits until someone looks. */
export class Roster {
  private readonly open: Map<string, Run>;
  private readonly closed: Map<string, Run>;
  private closedCount: number;
  private cached: FleetView | null = null;

  /** `closed` must have been read after `open`: a run that closes between them is then in both, and never missed. */
  constructor(open: Run[], closed: RunList) {
    this.closed = new Map(closed.runs.map((run) => [run.id, run]));
    this.open = new Map(open.filter(({ id }) => !this.closed.has(id)).map((run) => [run.id, run]));
    this.closedCount = closed.total;
  }

  update(run: Run): void {
    this.cached = null;
    if (!isClosed(run.state)) {
      // A change that was on its way while the closed runs were read.
      if (!this.closed.has(run.id)) this.open.set(run.id, run);
      return;
    }
    if (this.open.delete(run.id) || this.isNews(run)) this.closedCount += 1;
    this.closed.set(run.id, run);
  }

  view(): FleetView {
    this.cached ??= this.arrange();
    return this.cached;
  }

  /** A run can close before it was ever seen open. One that ended before all those kept is only being acted on again. */
  private isNews(run: Run): boolean {
    if (this.closed.has(run.id)) return false;
    return this.closed.size < CLOSED_KEPT || [...this.closed.values()].some((kept) => byEnd(run, kept) <= 0);
  }

  private arrange(): FleetView {
    const open = [...this.open.values()].reverse().sort(byUrgency);
    const closed = [...this.closed.values()].sort(byEnd);
    for (const { id } of closed.splice(CLOSED_KEPT)) this.closed.delete(id);
    const needOperator = open.filter(needsOperator).length;
    const queued = open.filter(({ state }) => state === "queued").length;
    return {
      runs: [...open, ...closed],
      counts: { needOperator, active: open.length - needOperator - queued, queued, closed: this.closedCount },
    };
  }
}

function byEnd(a: Run, b: Run): number {
  return Date.parse(b.ended_at ?? b.created_at) - Date.parse(a.ended_at ?? a.created_at);
}
