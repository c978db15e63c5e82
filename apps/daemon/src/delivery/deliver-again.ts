import { inTurn, requireSite } from "@warden/git";
import { type BodyOf, WardenError } from "@warden/protocol";
import { runLabel } from "../fleet/lookup.ts";
import type { RunRecord } from "../fleet/record.ts";
import { amend } from "../fleet/transitions.ts";
import {
  type DeliveryParts,
  type GitRun,
  requireBranch,
  requireClosed,
  requireFreeBranch,
  useOf,
} from "../workspaces/git-run.ts";
import { deliverWork, noRemote } from "./deliver-work.ts";
import { type Wishes, wishesOf } from "./wishes.ts";

/** `warden deliver`. The record takes what came of it, also of a failure, which is then thrown. */
export async function deliverAgain(
  parts: DeliveryParts,
  record: RunRecord,
  body: BodyOf<"deliver">,
  actor: string,
): Promise<RunRecord> {
  const { fleet, repositories } = parts;
  requireClosed(record, "delivered");
  return inTurn(requireBranch(record).git.branch, async () => {
    const run = requireBranch((await fleet.find(record.id)) ?? record);
    requireFreeBranch(fleet, run.git);
    const wishes = await settleWishes(parts, run, body);
    const { git, steps, failure } = await deliverWork(parts, run, repositories.accessOf(body.caller), wishes);
    // With nothing left to do, an earlier error is still cleared.
    if (steps.length === 0 && run.git.error !== null)
      steps.push({ step: "saved", branch: git.branch, head: git.head, commits: git.commits });

    let latest: RunRecord = run;
    for (const data of steps) {
      const deed = { type: "delivery", actor, data };
      latest = (await fleet.amendClosed(run.id, (current) => amend(current, { git }), deed)) ?? latest;
    }
    if (failure) throw failure;
    if (steps.length > 0 || !wishes.push) return latest;
    throw new WardenError(
      "conflict",
      `${runLabel(run)} has no commit to deliver`,
      `see what it did with \`warden logs ${run.id}\``,
    );
  });
}

async function settleWishes(
  { repositories }: DeliveryParts,
  run: GitRun,
  body: BodyOf<"deliver">,
): Promise<Wishes> {
  const hadSucceeded = run.state === "succeeded" || run.reason === "delivery_failed";
  const wishes = wishesOf(body, { push: true, pr: hadSucceeded && run.internal.delivery.pr });
  if (!wishes.push) return wishes;
  const use = useOf(run, repositories.accessOf(body.caller));
  const remote = await repositories.remoteOf(use, "push");
  if (remote && wishes.pr) requireSite(remote.url, repositories.hintsOf(use));
  if (remote) return wishes;
  // Where there is nowhere to push to, saving the work is all of its delivery.
  if (run.git.error !== null && !body.push && !body.pr && !run.internal.delivery.push)
    return { push: false, pr: false };
  throw noRemote(run.git.repo);
}
