import { badInput, shellWord, WardenError } from "@warden/base";
import {
  fetchCommit,
  findCommit,
  findCommonDir,
  findRepository,
  type Git,
  hasCheckout,
  type Leak,
  mergeIntoCheckout,
  remoteAt,
  requireCommonDir,
  withLock,
} from "@warden/git";
import { describeCheck, followUpOf } from "@warden/presentation";
import type { BodyOf, ReplyOf } from "@warden/protocol";
import { Redactor } from "@warden/secrets";
import { requireDirectory } from "../repos/require-directory.ts";
import { type GitRun, requireBranch, requireSaved } from "../repos/workspaces/git-run.ts";
import { requireAllowed } from "../runs/allowed.ts";
import { runLabel } from "../runs/lookup.ts";
import type { RunRecord } from "../runs/record.ts";
import { findUnpassed } from "./check-of.ts";
import { describeLeaks, findUnfit } from "./find-unfit.ts";
import { messagesFor } from "./messages.ts";
import { noCommit, type OpenChange, openChange, requireHead, requireIdle } from "./open-change.ts";
import { findIdleRun, withWorkSoFar } from "./save-so-far.ts";
import { secretsOf } from "./secrets.ts";
import type { ChangeServices } from "./services.ts";
import { signBranch } from "./sign.ts";
import { describeUnresolved, isUnfinished } from "./state.ts";

/** `warden merge`: takes the tip of the run's change into a checkout. */
export async function mergeChange(
  services: ChangeServices,
  record: RunRecord,
  body: BodyOf<"merge">,
  actor: string,
): Promise<ReplyOf<"merge">> {
  const { changes } = services;
  requireAllowed("merge", record);
  const run = requireBranch(record);
  return withLock(run.git.branch, async () => {
    const idle = findIdleRun(await changes.runsOf(await changes.of(run)));
    const merge = (): Promise<ReplyOf<"merge">> => mergeTip(services, { run, idle }, body, actor);
    return idle ? withWorkSoFar(services, idle, merge) : merge();
  });
}

/** `idle` is the change's open run, if it has one whose work so far is on the branch. */
async function mergeTip(
  services: ChangeServices,
  { run, idle }: { run: GitRun; idle: GitRun | null },
  body: BodyOf<"merge">,
  actor: string,
): Promise<ReplyOf<"merge">> {
  const { fleet, changes, repositories } = services;
  const access = repositories.accessOf(body.caller);
  const open = await openChange(services, run, access);
  const { change, runs, git: source, tip } = open;
  const ended = runs.filter(({ id }) => id !== idle?.id);
  requireIdle(change, ended);
  ended.forEach(requireSaved);
  requireHead(change, tip.head, body.head);
  if (tip.head === null || tip.commits === 0) throw noCommit(run, "merge");
  const reviewed = tip.head;
  const secrets = await secretsOf(services, runs, access);
  const leaks = await findUnfit(services, change, {
    git: source,
    run,
    access,
    from: tip.from,
    head: reviewed,
    secrets,
  });
  if (!body.force)
    refuseUnfit(
      open,
      run,
      leaks.filter(({ kind }) => kind === "unfiltered" || (kind === "copied" && !body.squash)),
    );

  const checkout = { ...access, dir: await chooseCheckout(source, run, body) };
  const isAsItIs = body.squash || tip.mergedInto !== null;
  const head = isAsItIs
    ? reviewed
    : await signBranch(services, change, { ...open, head: reviewed, known: [tip.from] });
  if ((await findCommit(checkout, head)) === null) await fetchCommit(checkout, remoteAt(source.dir), head);

  const { message } = body;
  const usual = messagesFor(change, runs, new Redactor(secrets));
  const merged = await mergeIntoCheckout(checkout, {
    commit: head,
    snapshot: tip.leftOut,
    what: runLabel(run),
    followUp: (task) => followUpOf(run, shellWord(task)),
    messages: message === undefined ? usual : { merge: message, squash: message },
    squash: body.squash ?? false,
  });
  // Work that is only in the user's files is in no commit of theirs, so `prune` must not take that for proof.
  const isCommitted = merged.result !== "applied" && merged.result !== "already_merged";
  const mergedAs = isCommitted ? { commit: merged.commit, branch: merged.branch } : change.closed?.mergedAs;
  const isObserved =
    mergedAs !== undefined &&
    (await findCommonDir(checkout.dir, checkout)) === (await findCommonDir(source.dir, source));
  // A change whose run goes on stays open.
  if (!idle)
    await changes.update(change.id, () => ({
      closed: { state: "merged", head, commits: tip.commits, stat: tip.stat, mergedAs, isObserved },
    }));
  else
    await changes.update(change.id, ({ soFar }) => ({
      soFar: soFar && { ...soFar, isTaken: true },
      ...(merged.result === "squashed" && { squashed: { commit: head, as: merged.commit } }),
    }));
  if (merged.result !== "already_merged") {
    const data = { step: "merged", checkout: checkout.dir, ...merged } as const;
    const action = { type: "delivery", actor, data } as const;
    if (idle) await fleet.update(idle.id, (current) => current, action);
    else await fleet.amendClosed(run.id, (current) => current, action);
  }
  return { id: run.id, checkout: checkout.dir, ...merged, warnings: warningsOf(open, leaks) };
}

function refuseUnfit({ change, runs, tip }: OpenChange, run: GitRun, unfit: Leak[]): void {
  const unresolved = describeUnresolved(change, tip);
  if (unresolved) {
    throw new WardenError(
      "conflict",
      `${runLabel(run)} is not ready, since ${unresolved}`,
      `have that resolved with \`${followUpOf(run)}\`, or take it as it is with --force`,
    );
  }
  const check = findUnpassed(runs, tip.head);
  if (check) {
    throw new WardenError(
      "conflict",
      `${runLabel(run)} is not ready, since its check ${describeCheck(check)}`,
      `have that fixed with \`${followUpOf(run)}\`, or take it as it is with --force`,
    );
  }
  if (unfit.length === 0) return;
  throw new WardenError(
    "conflict",
    `${runLabel(run)} has commits that should not be in your history: ${describeLeaks(unfit)}`,
    unfit.every(({ kind }) => kind === "copied")
      ? "merge it with --squash, which leaves that out"
      : `take its files with \`git merge --squash ${change.branch} && git add --renormalize .\`, or merge it as it is with --force`,
  );
}

function warningsOf({ change, latest, runs, tip }: OpenChange, leaks: Leak[]): string[] {
  const marked = runs
    .findLast(({ id }) => id === change.savedBy)
    ?.warnings.filter((each) => each.endsWith("has conflict markers"));
  return [
    ...(isUnfinished(latest)
      ? [`${runLabel(latest)} did not succeed (${latest.reason}), so this work may be unfinished`]
      : []),
    ...(latest.state === "running" && latest.internal.check
      ? [`its check has not been run on this; that is done at \`warden finish ${latest.id}\``]
      : []),
    ...(change.objection === null ? [] : [change.objection]),
    ...(change.head === tip.head ? (marked ?? []) : []),
    ...(leaks.length > 0 ? [`before you push this: ${describeLeaks(leaks)}`] : []),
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
