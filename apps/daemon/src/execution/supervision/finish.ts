import type { Reason } from "@warden/protocol";
import { attemptFolder, removeSecrets, runFolder } from "@warden/run-folder";
import { clearTrial } from "../../changes/landing/clear-trial.ts";
import { landAfterRun } from "../../changes/landing/request.ts";
import {
  completeDelivery,
  type Delivered,
  hasUnsavedWork,
  saveDelivery,
} from "../../changes/publish/deliver-work.ts";
import { type SavedRun, withSaved } from "../../changes/save-run.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { unwatchAfterRun, watchAfterRun } from "../../changes/watch-after-run.ts";
import {
  amendDelivery,
  type GitRun,
  hasBranch,
  ownAccess,
  withWarnings,
} from "../../repos/workspaces/git-run.ts";
import { isAutomatic } from "../../runs/derived.ts";
import type { Ending, RunRecord } from "../../runs/record.ts";
import { amend, enter, hasLeftQueue, noteDelivery } from "../../runs/transitions.ts";
import { clearHome } from "../sandbox/home.ts";

const FOLLOW_FROM_CONFLICTS = new Set<Reason | null>(["exit_code", "check_failed"]);

/** Gives the run's next record: with its work saved, then delivered, and then closed. Every step can be repeated. */
export async function finishRun(
  services: ChangeServices,
  record: RunRecord,
  ending: Ending,
): Promise<RunRecord> {
  if (hasBranch(record) && !record.internal.delivery.isDone) return deliver(services, record, ending);

  const folder = runFolder(services.dataDir.runs, record.id);
  const attempts = hasLeftQueue(record) ? record.attempt : 0;
  for (let number = 1; number <= attempts; number++) removeSecrets(attemptFolder(folder, number));
  if (record.sandboxed) await clearHome(services, record);

  const error = record.git?.error ?? null;
  const undelivered = { state: "failed", reason: "delivery_failed", detail: error } as const;
  const { state, reason, detail } = error !== null && ending.state === "succeeded" ? undelivered : ending;
  if (hasBranch(record)) await passOn(services, record, state === "succeeded");
  const cause = { time: new Date().toISOString(), actor: ending.actor };
  const internal = { ending: null, process: null, bootId: null };
  return enter(record, state, cause, { reason, detail, ended_at: ending.at, internal });
}

/** Gives the run's change to the watch or the landing queue that the run asked for, while its environment is still there. */
async function passOn(services: ChangeServices, run: GitRun, hasSucceeded: boolean): Promise<void> {
  const { watch, land } = run.internal.delivery;
  if (run.internal.asked.options.watch === false && !isAutomatic(run)) await unwatchAfterRun(services, run);
  if (hasSucceeded && watch) await watchAfterRun(services, run, ownAccess(services, run));
  else if (hasSucceeded && land) await landAfterRun(services, run, ownAccess(services, run));
}

/** A plain command with nothing to deliver is `finishing` for no time, so that state needs no commit of its own. */
export function finishesAtOnce(record: RunRecord): boolean {
  return record.command !== null && !record.sandboxed && !hasBranch(record);
}

async function deliver(services: ChangeServices, run: GitRun, ending: Ending): Promise<RunRecord> {
  const { push, pr } = run.internal.delivery;
  const { publish_base: publishBase = false, draft = false, title } = run.internal.asked.options;
  const options = {
    // No one has asked for a failed round to be shown to the reviewers.
    push: push && (run.trigger !== "watch" || ending.state === "succeeded"),
    pr: pr && ending.state === "succeeded",
    publishBase,
    draft,
    retitle: title !== undefined,
    verify: true,
  };
  const access = ownAccess(services, run);
  if (run.internal.delivery.isTrial) {
    await clearTrial(services, run, access);
    return amend(amendDelivery(run, { isDone: true }), { git: { ...run.git, workspace: null } });
  }
  const noting = (record: RunRecord, { git, steps, warnings }: Delivered): RunRecord => {
    const cause = { time: new Date().toISOString(), actor: ending.actor };
    return steps.reduce(
      (each, step) => noteDelivery(each, cause, step),
      withWarnings(amend(record, { git }), warnings),
    );
  };
  if (!hasUnsavedWork(services, run))
    return noting(
      amendDelivery(run, { isDone: true }),
      await completeDelivery(services, run, access, options),
    );

  const saved = await saveDelivery(services, run, access, options);
  return noting(
    saved.work
      ? judgeSaved(withSaved(run, saved.work), saved.work, ending)
      : amendDelivery(run, { isDone: true }),
    saved,
  );
}

/** A conflict, lost work or work that was not checked fails a run that had succeeded. A run that hit a limit or was cancelled keeps that reason. */
function judgeSaved(run: GitRun, { unresolved, loss, check }: SavedRun, ending: Ending): RunRecord {
  const faults: { reason: Reason; detail: string }[] = [];
  if (unresolved !== null) faults.push({ reason: "unresolved_conflict", detail: unresolved });
  if (loss !== null) faults.push({ reason: "delivery_failed", detail: loss });
  if (ending.state === "succeeded" && run.internal.check && !(check?.status === "passed" && check.commit)) {
    const why = check ? "its files changed after its check began" : "it was stopped before its check began";
    faults.push({
      reason: "check_failed",
      detail: `${why}; check it with \`warden continue ${run.id} -- true\``,
    });
  }
  const overturns =
    ending.state === "succeeded" || (FOLLOW_FROM_CONFLICTS.has(ending.reason) && unresolved !== null);
  const cause = overturns ? faults.shift() : undefined;
  const warned = withWarnings(
    run,
    faults.map(({ detail }) => detail),
  );
  return cause ? amend(warned, { internal: { ending: { ...ending, state: "failed", ...cause } } }) : warned;
}
