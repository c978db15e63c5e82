import type { DeliveryStep, Reason } from "@warden/protocol";
import { attemptFolder, removeSecrets, runFolder } from "@warden/run-folder";
import {
  completeDelivery,
  type Delivered,
  hasUnsavedWork,
  saveDelivery,
} from "../../changes/deliver-work.ts";
import { describeConflicts, type SavedRun } from "../../changes/save-run.ts";
import {
  amendDelivery,
  type DeliveryParts,
  type GitRun,
  hasBranch,
  ownAccess,
  withWarnings,
} from "../../repos/workspaces/git-run.ts";
import type { Ending, RunRecord } from "../../runs/record.ts";
import { amend, enter, noteDelivery } from "../../runs/transitions.ts";
import { clearHome } from "../sandbox/home.ts";

/** Gives the run's next record: with its work saved, then delivered, and then closed. Every step can be repeated. */
export async function finishRun(parts: DeliveryParts, record: RunRecord, ending: Ending): Promise<RunRecord> {
  if (hasBranch(record) && !record.internal.delivery.isDone) return deliver(parts, record, ending);

  const folder = runFolder(parts.dataDir.runs, record.id);
  for (let number = 1; number <= record.attempt; number++) removeSecrets(attemptFolder(folder, number));
  if (record.sandboxed) await clearHome(parts, record);

  const error = record.git?.error ?? null;
  const undelivered = { state: "failed", reason: "delivery_failed", detail: error } as const;
  const { state, reason, detail } = error !== null && ending.state === "succeeded" ? undelivered : ending;
  const cause = { time: new Date().toISOString(), actor: ending.actor };
  const internal = { ending: null, process: null, bootId: null };
  return enter(record, state, cause, { reason, detail, ended_at: ending.at, internal });
}

/** A plain command with nothing to deliver is `finishing` for no time, so that state needs no commit of its own. */
export function finishesAtOnce(record: RunRecord): boolean {
  return record.command !== null && !record.sandboxed && !hasBranch(record);
}

async function deliver(parts: DeliveryParts, run: GitRun, ending: Ending): Promise<RunRecord> {
  const { push, pr } = run.internal.delivery;
  const options = { push, pr: pr && ending.state === "succeeded" };
  const access = ownAccess(parts, run);
  const noting = (record: RunRecord, { git, steps }: Delivered): RunRecord => {
    const cause = { time: new Date().toISOString(), actor: ending.actor };
    return steps.reduce(
      (each, step) => noteDelivery(each, cause, step as DeliveryStep),
      amend(record, { git }),
    );
  };
  if (!hasUnsavedWork(parts, run))
    return noting(amendDelivery(run, { isDone: true }), await completeDelivery(parts, run, access, options));

  const saved = await saveDelivery(parts, run, access, options);
  return noting(saved.failure ? amendDelivery(run, { isDone: true }) : judgeSaved(run, saved, ending), saved);
}

/**
 * A conflict or lost work in the workspace fails a run that had succeeded. A run that hit a limit or was cancelled
 * keeps that reason.
 */
function judgeSaved(run: GitRun, { git, loss, warnings }: SavedRun, ending: Ending): RunRecord {
  const faults: { reason: Reason; detail: string }[] = [];
  if (git.conflicts?.length)
    faults.push({ reason: "unresolved_conflict", detail: describeConflicts(run, git.conflicts) });
  if (loss !== null) faults.push({ reason: "delivery_failed", detail: loss });
  const overturns = ending.state === "succeeded" || (ending.reason === "exit_code" && git.conflicts?.length);
  const cause = overturns ? faults.shift() : undefined;
  const warned = withWarnings(run, [...warnings, ...faults.map(({ detail }) => detail)]);
  return cause ? amend(warned, { internal: { ending: { ...ending, state: "failed", ...cause } } }) : warned;
}
