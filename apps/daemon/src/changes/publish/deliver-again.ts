import { requireForge } from "@warden/forges";
import { type Commit, withLock } from "@warden/git";
import type { BodyOf } from "@warden/protocol";
import { type GitRun, requireBranch, useOf, withWarnings } from "../../repos/workspaces/git-run.ts";
import type { Access } from "../../repos/workspaces/repositories.ts";
import { requireAllowed } from "../../runs/allowed.ts";
import type { RunRecord } from "../../runs/record.ts";
import { amend } from "../../runs/transitions.ts";
import { deliveryOptionsOf } from "../delivery-options.ts";
import { noCommit, openChange, requireHead, requireIdle } from "../open-change.ts";
import { requireDestination } from "../remotes.ts";
import { withSaved } from "../save-run.ts";
import { findIdleRun, withWorkSoFar } from "../save-so-far.ts";
import type { ChangeServices } from "../services.ts";
import { isUnfinished } from "../state.ts";
import { asTitle } from "../titles.ts";
import { watchAfterRun } from "../watch-after-run.ts";
import { deliverSoFar } from "./deliver-so-far.ts";
import {
  completeDelivery,
  type Delivered,
  type Delivery,
  hasUnsavedWork,
  saveDelivery,
} from "./deliver-work.ts";

/** `warden deliver`. The run's record takes what came of it, also of a failure, which is then thrown. */
export async function deliverAgain(
  services: ChangeServices,
  record: RunRecord,
  body: BodyOf<"deliver">,
  actor: string,
): Promise<{ run: RunRecord; published: Commit[] }> {
  const { fleet, repositories, changes } = services;
  requireAllowed("deliver", record);
  const named = requireBranch(record);
  const access = repositories.accessOf(body.caller);
  const current = async ({ id }: GitRun): Promise<GitRun> => requireBranch((await fleet.find(id)) ?? named);

  return withLock(named.git.branch, async () => {
    const change = await changes.of(named);
    const runs = await changes.runsOf(change);
    const idle = findIdleRun(runs);
    if (idle) {
      const options = await settleOptions(services, idle, body, access);
      return withWorkSoFar(services, idle, () =>
        deliverSoFar(services, idle, access, { ...options, title: body.title }, actor),
      );
    }
    requireIdle(change, runs);
    const latest = runs.at(-1) ?? named;
    const options = await settleOptions(services, latest, body, access);
    for (const run of runs.filter((each) => hasUnsavedWork(services, each))) {
      const { work, ...done } = await saveDelivery(services, run, access, options);
      const warnings = [...done.warnings, work?.unresolved ?? [], work?.loss ?? []].flat();
      if (work) await fleet.amendClosed(run.id, (each) => withSaved(each, { ...work, git: done.git }));
      await store(services, run, { ...done, warnings }, actor);
      if (run.id !== named.id)
        await store(
          services,
          run,
          await completeDelivery(services, await current(run), access, { ...options, push: false }),
          actor,
        );
    }
    if (body.head !== undefined)
      requireHead(change, (await openChange(services, named, access)).tip.head, body.head);
    const { title } = body;
    const { conflicts, rebase } = await changes.update(change.id, () =>
      title === undefined ? null : { title: asTitle(title), hasGivenTitle: true },
    );

    const run = await current(named);
    const pr = options.pr && (body.pr ?? (conflicts.length === 0 && rebase === null));
    const done = await completeDelivery(services, run, access, { ...options, pr });
    const { branch, head, commits, pushed, pr_url } = done.git;
    // With nothing left to do, an earlier error is still cleared.
    if (done.steps.length === 0 && run.git.error !== null)
      done.steps.push({ step: "saved", branch, head, commits });
    if (latest.id !== run.id && done.failure === null && pushed) {
      const delivered = { head, commits, pushed, pr_url, error: null };
      await fleet.amendClosed(latest.id, (each) =>
        amend(each, { git: each.git && { ...each.git, ...delivered } }),
      );
    }
    await store(services, run, done, actor);
    // The watch that a run asked for could not begin if its pull request was not opened then.
    if (change.pr === null && latest.internal.delivery.watch) await watchAfterRun(services, latest, access);
    if (options.push && commits === 0 && named.git.error === null) throw noCommit(run, "deliver");
    return { run: await current(run), published: done.published };
  });
}

async function store(
  { fleet }: ChangeServices,
  { id }: GitRun,
  done: Delivered,
  actor: string,
): Promise<void> {
  const { git, steps, warnings, failure } = done;
  const change = (current: RunRecord): RunRecord => withWarnings(amend(current, { git }), warnings);
  for (const data of steps) await fleet.amendClosed(id, change, { type: "delivery", actor, data });
  if (steps.length === 0)
    await fleet.amendClosed(id, (current) =>
      current.git?.workspace === git.workspace ? null : change(current),
    );
  if (failure) throw failure;
}

/** What is left out is as the change's latest run was dispatched. */
async function settleOptions(
  { repositories }: ChangeServices,
  latest: GitRun,
  body: BodyOf<"deliver">,
  access: Access,
): Promise<Delivery> {
  const { delivery, asked } = latest.internal;
  const options = {
    ...deliveryOptionsOf(body, { push: true, pr: !isUnfinished(latest) && delivery.pr }),
    publishBase: body.publish_base ?? asked.options.publish_base ?? false,
    draft: body.draft ?? asked.options.draft ?? false,
    retitle: body.title !== undefined,
    verify: body.verify ?? true,
    head: body.head,
  };
  if (!options.push) return options;
  const use = useOf(latest, access);
  // Where there is nowhere to push to, saving the work is all of its delivery.
  const isSaveEnough = latest.git.error !== null && !body.push && !body.pr && !delivery.push;
  if (isSaveEnough && !(await repositories.remoteOf(use, "push")))
    return { ...options, push: false, pr: false };
  const { remote, upstream } = await requireDestination(repositories, use, latest.git.base_branch);
  if (options.pr)
    requireForge(upstream ?? remote, await repositories.hintsOf(use, [remote, upstream]), remote);
  return options;
}
