import { isWardenError } from "@warden/protocol";
import { attemptFolder, outputSize, removeSecrets, runFolder, syncOutput } from "@warden/run-folder";
import { deliverWork } from "../delivery/deliver-work.ts";
import type { Ending, RunRecord } from "../fleet/record.ts";
import { amend, enter, noteEvent } from "../fleet/transitions.ts";
import { clearHome } from "../sandbox/home.ts";
import {
  amendDelivery,
  type DeliveryParts,
  type GitRun,
  hasBranch,
  ownAccess,
} from "../workspaces/git-run.ts";

/** Gives the run's next record: first with its work delivered, and the next time closed. Every step can be repeated. */
export async function finishRun(parts: DeliveryParts, record: RunRecord, ending: Ending): Promise<RunRecord> {
  if (hasBranch(record) && !record.internal.delivery.isDone) return deliver(parts, record, ending);

  const folder = runFolder(parts.dataDir.runs, record.id);
  await syncOutput(folder);
  for (let number = 1; number <= record.attempt; number++) removeSecrets(attemptFolder(folder, number));
  if (record.sandboxed) await clearHome(parts, record);

  const error = record.git?.error ?? null;
  const undelivered = { state: "failed", reason: "delivery_failed", detail: error } as const;
  const { state, reason, detail } = error !== null && ending.state === "succeeded" ? undelivered : ending;
  const cause = { time: new Date().toISOString(), actor: ending.actor };
  const internal = { ending: null, process: null, bootId: null };
  return enter(record, state, cause, { reason, detail, ended_at: ending.at, internal });
}

// More than this takes a noticeable time to sync.
const SMALL_OUTPUT_BYTES = 1024 * 1024;

/** A plain command with nothing to deliver is `finishing` for no time, so that state needs no commit of its own. */
export function finishesAtOnce({ dataDir }: DeliveryParts, record: RunRecord): boolean {
  if (record.command === null || record.sandboxed || hasBranch(record)) return false;
  return outputSize(runFolder(dataDir.runs, record.id)) <= SMALL_OUTPUT_BYTES;
}

async function deliver(parts: DeliveryParts, run: GitRun, ending: Ending): Promise<RunRecord> {
  const { push, pr } = run.internal.delivery;
  const wishes = { push, pr: pr && ending.state === "succeeded" };
  const { git, steps, failure } = await deliverWork(parts, run, ownAccess(parts, run), wishes);
  // There may be room soon, and until then the work is safe where it is. A remote's full disk is not waited for.
  if (isWardenError(failure, "disk_full") && git.head === null) throw failure;

  const cause = { time: new Date().toISOString(), actor: ending.actor };
  const delivered = amendDelivery(amend(run, { git }), { isDone: true });
  return steps.reduce((record, step) => noteEvent(record, "delivery", cause, step), delivered);
}
