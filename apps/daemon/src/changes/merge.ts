import { badInput, WardenError } from "@warden/base";
import {
  fetchCommit,
  findCommit,
  findCommonDir,
  findLeaks,
  findRepository,
  findUnfiltered,
  type Git,
  hasCheckout,
  mergeIntoCheckout,
  remoteAt,
  requireCommonDir,
  withLock,
} from "@warden/git";
import { describeCheck } from "@warden/presentation";
import type { BodyOf, ReplyOf } from "@warden/protocol";
import { Redactor } from "@warden/secrets";
import { requireDirectory } from "../repos/require-directory.ts";
import { type GitRun, requireBranch, requireSaved } from "../repos/workspaces/git-run.ts";
import { listFiles } from "../repos/workspaces/list-files.ts";
import { requireAllowed } from "../runs/allowed.ts";
import { runLabel } from "../runs/lookup.ts";
import type { RunRecord } from "../runs/record.ts";
import { checkOf } from "./check-of.ts";
import { messageOf, redacted, titleOf } from "./messages.ts";
import { noCommit, type OpenChange, openChange, requireHead, requireIdle } from "./open-change.ts";
import { secretsOf } from "./secrets.ts";
import type { ChangeServices } from "./services.ts";
import { afterSigning, signBranch } from "./sign.ts";
import { describeUnresolved, isUnfinished } from "./state.ts";

/** `warden merge`: takes the tip of the run's change into a checkout. */
export async function mergeChange(
  services: ChangeServices,
  record: RunRecord,
  body: BodyOf<"merge">,
  actor: string,
): Promise<ReplyOf<"merge">> {
  const { fleet, changes, repositories } = services;
  requireAllowed("merge", record);
  const run = requireBranch(record);
  const access = repositories.accessOf(body.caller);
  return withLock(run.git.branch, async () => {
    const open = await openChange(services, run, access);
    const { change, runs, git: source, tip } = open;
    requireIdle(change, runs);
    runs.forEach(requireSaved);
    requireHead(change, tip.head, body.head);
    if (tip.head === null || tip.commits === 0) throw noCommit(run, "merge");
    const reviewed = tip.head;
    if (!body.force) await refuseUnfit(open, run, reviewed, body.squash ?? false);

    const checkout = { ...access, dir: await chooseCheckout(source, run, body) };
    const isAsItIs = body.squash || tip.mergedInto !== null;
    const head = isAsItIs ? reviewed : await signBranch(source, change, reviewed, tip.from);
    await changes.update(change.id, (current) => afterSigning(current, reviewed, head));
    if ((await findCommit(checkout, head)) === null) await fetchCommit(checkout, remoteAt(source.dir), head);

    const redactor = new Redactor(await secretsOf(services, runs, access));
    const told = runs.map((each) => redacted(each, redactor));
    const title = redactor.text(titleOf(change, told));
    const merged = await mergeIntoCheckout(checkout, {
      commit: head,
      snapshot: change.snapshot,
      what: runLabel(run),
      messages: {
        merge: body.message ?? `Merge ${change.branch}\n\n${title}`,
        squash: body.message ?? messageOf(title, told),
      },
      squash: body.squash ?? false,
    });
    // Work that is only in the user's files is in no commit of theirs, so `prune` must not take that for proof.
    const isCommitted = merged.result !== "applied" && merged.result !== "already_merged";
    const mergedAs = isCommitted ? { commit: merged.commit, branch: merged.branch } : change.closed?.mergedAs;
    await changes.update(change.id, () => ({
      closed: { state: "merged", head, commits: tip.commits, stat: tip.stat, mergedAs },
    }));
    if (merged.result !== "already_merged") {
      const data = { step: "merged", checkout: checkout.dir, ...merged } as const;
      await fleet.amendClosed(run.id, (current) => current, { type: "delivery", actor, data });
    }
    return { id: run.id, checkout: checkout.dir, ...merged, warnings: warningsOf(open) };
  });
}

async function refuseUnfit(
  { change, runs, git, tip }: OpenChange,
  run: GitRun,
  head: string,
  isSquash: boolean,
): Promise<void> {
  const unresolved = describeUnresolved(change, tip);
  if (unresolved) {
    throw new WardenError(
      "conflict",
      `${runLabel(run)} is not ready, since ${unresolved}`,
      `have that resolved with \`warden continue ${run.id}\`, or take it as it is with --force`,
    );
  }
  const check = checkOf(runs, head);
  if (check && check.status !== "passed") {
    throw new WardenError(
      "conflict",
      `${runLabel(run)} is not ready, since its check ${describeCheck(check)}`,
      `have that fixed with \`warden continue ${run.id}\`, or take it as it is with --force`,
    );
  }
  const search = { head, known: [tip.from], shared: tip.from, secrets: [], copied: change.copied };
  const copies = isSquash ? [] : (await findLeaks(git, search)).filter(({ isCopy }) => isCopy);
  const unfiltered = change.isSandboxed ? await findUnfiltered(git, tip.from, head) : [];
  if (copies.length + unfiltered.length === 0) return;
  throw new WardenError(
    "conflict",
    `${runLabel(run)} has commits that should not be in your history: ${listFiles([...copies, ...unfiltered].map(({ text }) => text))}`,
    unfiltered.length === 0
      ? "merge it with --squash, which leaves that out"
      : `take its files with \`git merge --squash ${head.slice(0, 10)} && git add --renormalize .\`, or merge it as it is with --force`,
  );
}

function warningsOf({ change, latest, runs, tip }: OpenChange): string[] {
  const marked = runs
    .findLast(({ id }) => id === change.savedBy)
    ?.warnings.filter((each) => each.endsWith("has conflict markers"));
  return [
    ...(isUnfinished(latest)
      ? [`${runLabel(latest)} did not succeed (${latest.reason}), so this work may be unfinished`]
      : []),
    ...(change.objection?.commit === tip.head ? [change.objection.text] : []),
    ...(change.head === tip.head ? (marked ?? []) : []),
    ...new Set(change.leaks.map(({ text }) => `before you push this: ${text}`)),
  ];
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
