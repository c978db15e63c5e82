import { toWardenError } from "@warden/base";
import type { RawPath } from "@warden/files";
import {
  type Commit,
  type EarlierSave,
  findBorrowed,
  findForkPoint,
  findSnapshot,
  type Git,
  gatherWorktrees,
  listCommits,
  saveWork,
  type WorkSoFar,
  withLock,
} from "@warden/git";
import { followUpOf } from "@warden/presentation";
import type { Check, RunGit } from "@warden/protocol";
import { INSIDE, isVisited, runFolder } from "@warden/run-folder";
import { Redactor } from "@warden/secrets";
import { amendDelivery, type GitRun, requireBranch, useOf } from "../repos/workspaces/git-run.ts";
import { type FilesKept, keepRunFiles } from "../repos/workspaces/kept-files.ts";
import { listFiles } from "../repos/workspaces/list-files.ts";
import type { Access } from "../repos/workspaces/repositories.ts";
import { workspaceFor } from "../repos/workspaces/workspace.ts";
import { attemptOf, heldHomeOf } from "../runs/places.ts";
import type { RunRecord } from "../runs/record.ts";
import { amend } from "../runs/transitions.ts";
import { addExposedSecrets } from "../secrets/exposed-secrets.ts";
import { describeLeaks, findUnfit } from "./find-unfit.ts";
import { commitMessage, redacted } from "./messages.ts";
import { fetchTarget } from "./open-change.ts";
import type { ChangeRecord } from "./record.ts";
import { secretsOf } from "./secrets.ts";
import type { ChangeServices } from "./services.ts";
import { settleCheck } from "./settle-check.ts";
import { signBranch } from "./sign.ts";
import { describeUnresolved } from "./state.ts";
import { findTarget } from "./targets.ts";
import { asTitle, suggestTitle, taskWordsOf } from "./titles.ts";

export interface SavedRun {
  git: RunGit;
  saved: { head: string; from: string };
  check: Check | null;
  /** What it left undone of a merge or a rebase, and what to do. */
  unresolved: string | null;
  /** What a power cut may have cost, if one has. */
  loss: string | null;
  warnings: string[];
}

/** Takes everything out of the run's workspace, and tells its change. The workspace stays until the run's record has the result. */
export function saveRun(services: ChangeServices, run: GitRun, access: Access): Promise<SavedRun> {
  return withSaveLock(run, () => save(services, run, access));
}

/** A save moves the branch and then writes the change's record, and another must not come between the two. */
export function withSaveLock<Result>({ id }: GitRun, work: () => Promise<Result>): Promise<Result> {
  return withLock(`save ${id}`, work);
}

/** What of this run's work is on its branch already. */
export function earlierSaveOf(
  { soFar, head, pushed }: ChangeRecord,
  { id }: GitRun,
): EarlierSave | undefined {
  if (soFar?.runId !== id || !soFar.isSaved || head === null) return undefined;
  return { commit: head, taken: soFar.isTaken || pushed.commit === head ? head : soFar.taken };
}

async function save(services: ChangeServices, run: GitRun, access: Access): Promise<SavedRun> {
  const { changes, repositories } = services;
  const workspace = workspaceFor(services, run, access);
  const git = repositories.gitOf(useOf(run, access));
  const earlier = await changes.of(run);
  const secrets = await secretsOf(services, [run], access);
  const redactor = new Redactor(secrets);
  const own = redacted(run, redactor);
  const { copied, earlierHead } = run.internal.delivery;

  let ignored: FilesKept = { files: 0, dropped: 0, warnings: [] };
  const isInUse = isVisited(workspace.dir);
  const homes = [runFolder(services.dataDir.runs, run.id).home, heldHomeOf(workspace.dir)];
  if (run.sandboxed && !isInUse)
    for (const path of homes) await gatherWorktrees(workspace.dir, { path, seenAt: INSIDE.home });
  let uncommitted: RawPath[] = [];
  let ownSubject: string | undefined;
  const work = await saveWork(workspace, {
    message(files) {
      const message = redactor.text(commitMessage(own, files));
      ownSubject ??= message.split("\n", 1)[0];
      return message;
    },
    date: new Date(run.ended_at ?? run.internal.ending?.at ?? run.state_since),
    copied,
    isVisited: isInUse,
    conflicts: earlier.conflicts,
    earlier: earlierSaveOf(earlier, run),
    async keepFiles(candidates) {
      uncommitted = candidates.paths;
      // A sandbox could put a link in the way of the copy, so its files are kept when the last visit ends.
      if (!(isInUse && run.sandboxed)) ignored = await keepRunFiles(services, run, workspace.dir, candidates);
    },
  });
  const warnings = [...work.warnings, ...ignored.warnings];

  const start = earlierHead ?? run.git.base;
  const from = await findFrom(services, git, { run, access, work, change: earlier });
  const taken = work.head === start ? [] : await findBorrowed(git, start, work.head);
  const borrowed = [...new Set([...earlier.borrowed, ...taken])];
  const use = useOf(run, access);
  // The commits of an unfinished rebase are made again when it goes on.
  const shouldSign = work.head !== start && work.rebase === null;
  const sign = (): Promise<string> =>
    signBranch(services, { ...earlier, borrowed }, { git, use, head: work.head, known: [from] });
  const head = !shouldSign
    ? work.head
    : await sign().catch((error: unknown) => {
        warnings.push(toWardenError(error).message);
        return work.head;
      });

  const snapshot = earlier.snapshot && (await findSnapshot(git, head, [from]));
  const commits = await listCommits(git, [head], [from, snapshot ?? earlier.snapshot ?? from]);
  const leaks =
    head === start
      ? []
      : await findUnfit(services, { ...earlier, copied }, { git, run, access, from, head, secrets });
  if (leaks.length > 0) warnings.push(`it will not be pushed as it is: ${describeLeaks(leaks)}`);
  // The run's environment goes when it closes, and a later push must still know these, however the commits are rewritten.
  await addExposedSecrets(
    services.dataDir,
    run,
    leaks.flatMap(({ secret }) => secret ?? []),
  );

  const given = own.internal.asked.options.title;
  // The commits of its dependencies tell of their work, and not of its own.
  const { joined } = run.internal.delivery;
  const telling = joined ? await listCommits(git, [head], [from, joined.commit]) : commits;
  const isTitled =
    earlier.hasGivenTitle || (earlier.title !== null && (await hasEarlierWork(git, earlier, commits)));
  const title =
    given === undefined ? (isTitled ? earlier.title : suggest(own, telling, ownSubject)) : asTitle(given);
  const { conflicts, rebase, kept, emptied } = work;
  const change = await changes.update(earlier.id, (current) => ({
    head,
    from,
    ...(given !== undefined && { hasGivenTitle: true }),
    title: title && redactor.text(title),
    borrowed,
    savedBy: run.id,
    ...(current.soFar?.runId === run.id && {
      soFar: { ...current.soFar, isTaken: false, taken: work.taken },
    }),
    copied: [...new Set([...current.copied, ...copied])],
    conflicts,
    rebase,
  }));
  const unresolved = describeUnresolved(change, { head });
  const { files, dropped } = ignored;
  return {
    git: {
      ...run.git,
      head,
      commits: commits.length,
      error: null,
      kept: { refs: kept.length, files, dropped },
      conflicts,
    },
    saved: { head, from },
    check: await settleCheck(run, attemptOf(services.dataDir, run).folder, {
      workspace: workspace.dir,
      head,
      uncommitted,
    }),
    unresolved:
      unresolved && `${unresolved}; its work is saved, and \`${followUpOf(run)}\` can go on with it`,
    loss: work.hasLostWrites || emptied.length > 0 ? describeLoss(emptied) : null,
    warnings,
  };
}

export function withSaved(
  run: RunRecord,
  { git, saved, check }: Pick<SavedRun, "git" | "saved" | "check">,
): GitRun {
  return requireBranch(amend(amendDelivery(run, { saved }), { git, ...(check && { check }) }));
}

export function describeLoss(emptied: string[]): string {
  const named = emptied.length > 0 ? `; these files were empty afterwards: ${listFiles(emptied)}` : "";
  return `the machine went down before its work was on the disk, so what it had not committed may be lost${named}`;
}

/** Where the saved work leaves its target. A sandbox's word for where the target is would let it hide commits from a review. */
export async function findFrom(
  services: ChangeServices,
  git: Git,
  { run, access, work, change }: { run: GitRun; access: Access; work: WorkSoFar; change: ChangeRecord },
): Promise<string> {
  const before = change.from;
  if (work.head === (change.head ?? before)) return before;
  const { branch, tips } = await findTarget(git, change.target);
  const fetched = work.hasFetched
    ? await fetchTarget(services, { git, use: useOf(run, access) }, branch)
    : [];
  const others = [
    before,
    run.git.base,
    ...(work.target ? [work.target] : []),
    ...tips.values(),
    ...fetched.values(),
  ];
  return (await findForkPoint(git, work.head, others)) ?? before;
}

/** A title no longer fits once the work that it was for has been thrown away. */
async function hasEarlierWork(git: Git, { from, head }: ChangeRecord, commits: Commit[]): Promise<boolean> {
  const earlier = new Set(
    (await listCommits(git, head === null ? [] : [head], [from])).map(({ origin }) => origin),
  );
  return commits.some(({ origin }) => earlier.has(origin));
}

/** `ownSubject` is that of the commit that warden made, if it made one. */
function suggest(run: GitRun, commits: Commit[], ownSubject: string | undefined): string | null {
  const all = commits.map(({ subject }) => subject);
  const subjects = all.filter((subject) => subject !== ownSubject);
  const words =
    run.trigger === "landing"
      ? { summary: null, prompt: null }
      : { summary: run.summary, prompt: taskWordsOf(run) };
  return all.length === 0 ? null : (suggestTitle({ subjects, ...words, files: [] }) ?? all.at(-1) ?? null);
}
