import fs from "node:fs";
import { countOf, toWardenError } from "@warden/base";
import { raw, replaceFile, statsIn } from "@warden/files";
import {
  checkedOutBranches,
  countCommits,
  deleteRefs,
  type FileChange,
  findBranch,
  findCommit,
  isAncestor,
  joinLaterWork,
  keepAside,
  listKept,
  moveBranch,
  type SavedWork,
  saveWork,
  visitRefOf,
  withCommitDiff,
} from "@warden/git";
import { isClosed, type VisitOutcome } from "@warden/protocol";
import { isAsSetUp, readSetupFiles, runFolder, withSpareCopy } from "@warden/run-folder";
import { askHooksIn, hasHooksFor } from "../../changes/ask-hooks.ts";
import { visitMessage } from "../../changes/messages.ts";
import { type OpenChange, openChange } from "../../changes/open-change.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { signBranch } from "../../changes/sign.ts";
import { type GitRun, withWarnings } from "../../repos/workspaces/git-run.ts";
import { keepVisitFiles } from "../../repos/workspaces/kept-files.ts";
import { listFiles } from "../../repos/workspaces/list-files.ts";
import { amend } from "../../runs/transitions.ts";
import { workspaceAt } from "./make-workspace.ts";
import { asAttempt, directoryOf, folderOf, type Place } from "./place.ts";

/** `waitsFor` is the open run that has the branch. Until that has ended, the workspace must stay. */
export type Saved = VisitOutcome & { waitsFor?: string };

interface Found {
  place: Place;
  run: GitRun;
  open: OpenChange;
  /** What the branch had of the workspace. */
  before: string;
  work: SavedWork;
  files: FileChange[];
}

/**
 * Puts what was changed in a place on its branch, once no one is left there. The caller holds the branch's lock. It can be
 * repeated, and if nothing was changed, it changes nothing.
 */
export async function savePlace(
  services: ChangeServices,
  place: Place,
  run: GitRun,
  before: string,
): Promise<Saved> {
  const open = await openChange(services, run, place.access);
  const { git, runs, change } = open;
  const { work, ignored } = await saveAside(services, place, run, open);
  const diff = await withCommitDiff(git, [before, work.head], (each) => each.files());
  const files = diff.map(({ path }) => ({ path, status: "M" }));
  const found = { place, run, open, before, work, files };
  const ref = visitRefOf(run.id, work.head);
  const warnings = [...work.warnings.filter((each) => !run.warnings.includes(each)), ...ignored];

  const holder = runs.find(({ state }) => !isClosed(state));
  const isChanged = await hasChanges(services, found);
  if (isChanged && holder) {
    const wait = `what was changed goes onto ${change.branch} once run ${holder.id} has ended; until then it is at ${ref}`;
    return { saved: null, warnings: [...warnings, wait], waitsFor: holder.id };
  }
  const joined = isChanged ? await join(services, found, warnings) : null;
  if (typeof joined === "string") {
    warnings.push(
      `what was changed by hand is not on ${change.branch}, since ${joined}; it is kept at ${ref}`,
    );
  } else if (joined && (await hasLostCommits(found, joined.head))) {
    warnings.push(`the commits that were made by hand are on the branch as one, and are kept at ${ref}`);
  } else await deleteRefs(git, [ref]);

  const refs = (await listKept(git, run.id)).size;
  await services.fleet.amendClosed(run.id, (current) => {
    const kept = current.git?.kept ?? { refs: 0, files: 0, dropped: 0 };
    if (!current.git || (warnings.length === 0 && refs === kept.refs)) return null;
    return withWarnings(amend(current, { git: { ...current.git, kept: { ...kept, refs } } }), warnings);
  });
  return { saved: joined && typeof joined !== "string" ? joined : null, warnings };
}

async function saveAside(
  services: ChangeServices,
  place: Place,
  run: GitRun,
  { change, runs }: OpenChange,
): Promise<{ work: SavedWork; ignored: string[] }> {
  const { dataDir } = services;
  const workspace = workspaceAt(services, place, run);
  if (!place.made) {
    // What the run's own set-up command made is no more the visitor's work than it was the run's.
    const { folder } = asAttempt(dataDir, place, { number: 1 });
    fs.mkdirSync(folder.dir, { recursive: true });
    replaceFile(folder.setupFiles, JSON.stringify([...readSetupFiles(runFolder(dataDir.runs, run.id))]));
  }
  const ignored: string[] = [];
  // A follow-up is given the files of the run that saved the branch last.
  const keeper = runs.find(({ id }) => id === change.savedBy) ?? run;
  const work = await saveWork(
    { ...workspace, id: run.id },
    {
      isAside: true,
      message: (files) => visitMessage(run, files),
      date: new Date(place.leftAt ?? Date.now()),
      copied: place.made?.copied ?? run.internal.delivery.copied,
      conflicts: change.conflicts,
      async keepFiles(candidates) {
        const kept = await keepVisitFiles(
          services,
          keeper,
          folderOf(dataDir, place),
          workspace.dir,
          candidates,
        );
        if (kept.added.length > 0)
          ignored.push(
            `git ignores ${listFiles(kept.added)}; \`warden files ${keeper.id}\` has what was written`,
          );
        if (kept.pastLimit > 0)
          ignored.push(
            `${countOf(kept.pastLimit, "ignored file")} could not be kept, past the limit for one run`,
          );
      },
    },
  );
  return { work, ignored };
}

async function hasChanges({ dataDir }: ChangeServices, found: Found): Promise<boolean> {
  const { place, open, before, work, files } = found;
  if (work.head === before) return false;
  // Saving a run's own workspace a second time makes another commit of the same files.
  if (!place.made) return files.length > 0;
  // A set-up command that rewrites a lock file must not make a mere look into a commit.
  if (files.length === 0 || (await findCommit(open.git, `${work.head}^`)) !== before) return true;
  const dir = directoryOf(dataDir, place);
  const made = readSetupFiles(folderOf(dataDir, place));
  for (const file of files.map(({ path }) => raw(path))) {
    const [stats, fingerprint] = [statsIn(dir)(file), made.get(file)];
    if (!stats || !fingerprint || !(await isAsSetUp(dir, file, stats, fingerprint))) return true;
  }
  return false;
}

/** Gives the reason if the branch cannot take it. */
async function join(
  services: ChangeServices,
  { place, run, open, before, work, files }: Found,
  warnings: string[],
): Promise<VisitOutcome["saved"] | string> {
  const { git, use, change } = open;
  const { branch } = change;
  const checkout = (await checkedOutBranches(git)).get(branch);
  if (checkout !== undefined) return `that is checked out in ${checkout}`;
  const tip = await findBranch(git, branch);
  const message = visitMessage(run, files);
  const later = { before, after: work.head, wasCheckedOut: place.made !== null, message };
  const joined = await joinLaterWork(git, tip ?? before, later);
  if ("conflicts" in joined) return `that has changed ${listFiles(joined.conflicts)} meanwhile`;
  const { commit } = joined;
  if (commit === tip) return null;

  if (tip !== null && !(await isAncestor(git, tip, commit))) await keepAside(git, run.id, tip);
  await moveBranch(git, branch, tip, commit);
  const isAsLeft = (tip ?? before) === before;
  const moved = await services.changes.update(change.id, ({ copied }) => ({
    head: commit,
    isPruned: false,
    copied: [...new Set([...copied, ...(place.made?.copied ?? [])])],
    ...(isAsLeft && { conflicts: work.conflicts, rebase: work.rebase }),
  }));
  const unsigned = { git, use, head: commit, known: [change.from, tip ?? before] };
  const head = work.rebase
    ? commit
    : await signBranch(services, moved, unsigned).catch((error: unknown) => {
        warnings.push(toWardenError(error).message);
        return commit;
      });
  // The hooks spoil the workspace, which a repeat of this save would then take for changes.
  const workspace = { ...workspaceAt(services, place, run), ...place.access };
  const ask = (dir: string): Promise<string | null> =>
    askHooksIn(services, run, { ...workspace, dir }, { ...moved, head });
  const objection = (await hasHooksFor(workspace, { ...moved, head }))
    ? await withSpareCopy(workspace.dir, ask)
    : null;
  if (objection !== null) warnings.push(`it will not be pushed as it is: ${objection}`);
  return { branch, head };
}

/** Whether commits that a person made are on the branch only by their content. */
async function hasLostCommits({ open: { git }, before, work }: Found, head: string): Promise<boolean> {
  return !(await isAncestor(git, work.head, head)) && (await countCommits(git, before, work.head)) > 1;
}
