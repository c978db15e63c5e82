import type { Fleet } from "../../runs/fleet.ts";
import type { RunAction } from "../../runs/history.ts";
import type { EventLog } from "../../runs/output/event-log.ts";
import type { Ending, RunRecord } from "../../runs/record.ts";
import { hasLeftQueue } from "../../runs/transitions.ts";
import { beginFinishing } from "./conclude.ts";
import { finishesAtOnce } from "./finish.ts";
import type { AttemptSteps } from "./run-supervisor.ts";

/** Gives the closed record, or null if the run needs its supervisor. */
export type CloseUnstarted = (run: RunRecord, ending: Ending, action: RunAction) => Promise<RunRecord | null>;

/** A plain command that never left the queue has nothing to stop or to save, so one commit closes it. */
export function unstartedCloser(fleet: Fleet, events: EventLog, steps: AttemptSteps): CloseUnstarted {
  return async (run, ending, action) => {
    if (run.state !== "queued" || run.internal.stop || hasLeftQueue(run) || !finishesAtOnce(run)) return null;
    const next = await steps.finish(beginFinishing(run, ending, { now: new Date() }), ending);
    await steps.beforeClose(next);
    return fleet.update(run.id, (current) => (current === run ? events.withChecksum(next) : null), action);
  };
}
