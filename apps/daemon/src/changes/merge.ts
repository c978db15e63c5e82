import { badInput, WardenError } from "@warden/base";
import {
  fetchCommit,
  findCommit,
  findCommonDir,
  findRepository,
  type Git,
  hasCheckout,
  mergeIntoCheckout,
  refuseCommittedCopies,
  remoteAt,
  requireCommonDir,
} from "@warden/git";
import type { BodyOf, ReplyOf } from "@warden/protocol";
import { requireDirectory } from "../repos/require-directory.ts";
import {
  amendDelivery,
  type DeliveryParts,
  type GitRun,
  requireBranch,
  requireClosed,
  requireSaved,
  useOf,
} from "../repos/workspaces/git-run.ts";
import { listFiles } from "../repos/workspaces/list-files.ts";
import { runLabel } from "../runs/lookup.ts";
import type { RunRecord } from "../runs/record.ts";
import { commitMessage, subjectOf } from "./messages.ts";

export async function mergeRun(
  { fleet, repositories }: DeliveryParts,
  record: RunRecord,
  body: BodyOf<"merge">,
  actor: string,
): Promise<ReplyOf<"merge">> {
  const run = requireBranch(record);
  requireClosed(run, "merged");
  requireSaved(run);
  const { head, commits, branch } = run.git;
  if (head === null || commits === 0) {
    throw new WardenError(
      "conflict",
      `${runLabel(run)} has no commit to merge`,
      `see what it did with \`warden logs ${run.id}\``,
    );
  }
  const { conflicts = [] } = run.git;
  if (conflicts.length > 0 && !body.force) {
    throw new WardenError(
      "conflict",
      `${runLabel(run)} left a conflict unresolved, in ${listFiles(conflicts)}`,
      `have it resolved with \`warden continue ${run.id}\` and merge that run, or take it as it is with --force`,
    );
  }
  const access = repositories.accessOf(body.caller);
  const source = await repositories.open(useOf(run, access));
  const checkout = { ...access, dir: await chooseCheckout(source, run, body) };
  if ((await findCommit(checkout, head)) === null) await fetchCommit(checkout, remoteAt(source.dir), head);

  const squash = body.squash ?? false;
  const { copied } = run.internal.delivery;
  if (!squash) await refuseCommittedCopies(source, run.git.base, head, copied, "merge it with --squash");
  const message = squash
    ? commitMessage(await firstOnBranch(fleet, run))
    : `Merge ${branch}\n\n${subjectOf(run)}`;
  const merged = await mergeIntoCheckout(checkout, { commit: head, what: runLabel(run), message, squash });
  if (merged.result !== "already_merged") {
    const action = { type: "delivery", actor, data: { step: "merged", checkout: checkout.dir, ...merged } };
    await fleet.amendClosed(run.id, (current) => amendDelivery(current, { mergedAs: merged.commit }), action);
  }
  return { id: run.id, checkout: checkout.dir, ...merged };
}

/** The one that the caller stands in, unless that is of some other repository and the run's own has a checkout. */
async function chooseCheckout(source: Git, run: GitRun, { into, caller }: BodyOf<"merge">): Promise<string> {
  const commonDir = await requireCommonDir(source.dir, source);
  const given = into === undefined ? caller?.cwd : requireDirectory(into, { cwd: caller?.cwd ?? null });
  const root = given === undefined ? undefined : (await findRepository(given, source))?.root;
  const theirs = root !== undefined && (await hasCheckout({ ...source, dir: root })) ? root : null;
  const isMeant =
    into !== undefined || (theirs !== null && (await findCommonDir(theirs, source)) === commonDir);
  const chosen = !isMeant && (await hasCheckout(source)) ? source.dir : theirs;
  if (chosen !== null) return chosen;
  throw badInput(
    `there is no checkout ${given === undefined ? "" : `at ${given} `}to merge into`,
    `change to a clone of ${run.git.repo}, or name one with --into`,
  );
}

/** A follow-up's own task describes only a part of the branch. */
async function firstOnBranch(fleet: DeliveryParts["fleet"], run: RunRecord): Promise<RunRecord> {
  const earlier = run.continued_from === null ? null : await fleet.find(run.continued_from);
  return earlier ? firstOnBranch(fleet, earlier) : run;
}
