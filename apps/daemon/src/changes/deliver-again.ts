import { WardenError } from "@warden/base";
import { requireForge } from "@warden/forges";
import { withLock } from "@warden/git";
import type { BodyOf } from "@warden/protocol";
import {
  type DeliveryParts,
  type GitRun,
  requireBranch,
  requireClosed,
  requireFreeBranch,
  useOf,
  withWarnings,
} from "../repos/workspaces/git-run.ts";
import { runLabel } from "../runs/lookup.ts";
import type { RunRecord } from "../runs/record.ts";
import { amend } from "../runs/transitions.ts";
import { completeDelivery, type Delivered, hasUnsavedWork, noRemote, saveDelivery } from "./deliver-work.ts";
import { type DeliveryOptions, deliveryOptionsOf } from "./delivery-options.ts";
import { describeConflicts } from "./save-run.ts";

/** `warden deliver`. The record takes what came of it, also of a failure, which is then thrown. */
export async function deliverAgain(
  parts: DeliveryParts,
  record: RunRecord,
  body: BodyOf<"deliver">,
  actor: string,
): Promise<RunRecord> {
  const { fleet, repositories } = parts;
  requireClosed(record, "delivered");
  return withLock(requireBranch(record).git.branch, async () => {
    let run = requireBranch((await fleet.find(record.id)) ?? record);
    requireFreeBranch(fleet, run.git);
    const options = await settleOptions(parts, run, body);
    const access = repositories.accessOf(body.caller);
    let stepCount = 0;
    async function store({ git, steps, failure }: Delivered, warnings: string[] = []): Promise<void> {
      for (const data of steps) {
        const change = (current: RunRecord): RunRecord => withWarnings(amend(current, { git }), warnings);
        run = requireBranch(
          (await fleet.amendClosed(run.id, change, { type: "delivery", actor, data })) ?? run,
        );
      }
      stepCount += steps.length;
      if (failure) throw failure;
    }

    if (hasUnsavedWork(parts, run)) {
      const saved = await saveDelivery(parts, run, access, options);
      const { conflicts = [] } = saved.git;
      await store(saved, [
        ...saved.warnings,
        ...(conflicts.length > 0 ? [describeConflicts(run, conflicts)] : []),
        ...(saved.loss === null ? [] : [saved.loss]),
      ]);
    }
    const pr = options.pr && (body.pr ?? !run.git.conflicts?.length);
    const done = await completeDelivery(parts, run, access, { ...options, pr });
    const { branch, head, commits, workspace } = done.git;
    // With nothing left to do, an earlier error is still cleared.
    if (done.steps.length === 0 && run.git.error !== null)
      done.steps.push({ step: "saved", branch, head, commits });
    if (done.steps.length === 0 && workspace !== run.git.workspace)
      run = requireBranch(
        (await fleet.amendClosed(run.id, (current) => amend(current, { git: done.git }))) ?? run,
      );
    await store(done);
    if (stepCount > 0 || !options.push) return run;
    throw new WardenError(
      "conflict",
      `${runLabel(run)} has no commit to deliver`,
      `see what it did with \`warden logs ${run.id}\``,
    );
  });
}

async function settleOptions(
  { repositories }: DeliveryParts,
  run: GitRun,
  body: BodyOf<"deliver">,
): Promise<DeliveryOptions> {
  const hadSucceeded = run.state === "succeeded" || run.reason === "delivery_failed";
  const options = deliveryOptionsOf(body, { push: true, pr: hadSucceeded && run.internal.delivery.pr });
  if (!options.push) return options;
  const use = useOf(run, repositories.accessOf(body.caller));
  const remote = await repositories.remoteOf(use, "push");
  if (remote && options.pr) requireForge(remote, repositories.hintsOf(use));
  if (remote) return options;
  // Where there is nowhere to push to, saving the work is all of its delivery.
  if (run.git.error !== null && !body.push && !body.pr && !run.internal.delivery.push)
    return { push: false, pr: false };
  throw noRemote(run.git.repo);
}
