import { toWardenError } from "@warden/base";
import { findBorrowed, saveSoFar } from "@warden/git";
import { hasEndedTurn } from "@warden/presentation";
import { Redactor } from "@warden/secrets";
import { type GitRun, ownAccess, useOf } from "../repos/workspaces/git-run.ts";
import { workspaceFor } from "../repos/workspaces/workspace.ts";
import { requireAllowed } from "../runs/allowed.ts";
import { commitMessage, redacted } from "./messages.ts";
import type { ChangeRecord, SoFar } from "./record.ts";
import { earlierSaveOf, findFrom, withSaveLock } from "./save-run.ts";
import { secretsOf } from "./secrets.ts";
import type { ChangeServices } from "./services.ts";

// While an interactive agent waits for its user, its branch has the work so far. So that work has a tip, as a closed
// run's has, and what is reviewed is what is merged or pushed.

/** The latest of a change's runs, if that is an interactive agent that has ended its turn. */
export function findIdleRun(runs: GitRun[]): GitRun | null {
  const latest = runs.at(-1);
  return latest && hasEndedTurn(latest) ? latest : null;
}

/** For `merge` and `deliver`: saves the work so far, and lets no later save move the branch until `take` is done. */
export function withWorkSoFar<Result>(
  services: ChangeServices,
  run: GitRun,
  take: (change: ChangeRecord) => Promise<Result>,
): Promise<Result> {
  return withSaveLock(run, async () => take(await save(services, run)));
}

/** For whatever shows the change. A failure is noted in its record. Unless `isAgain`, it looks once for each turn. */
export async function saveTurn(
  services: ChangeServices,
  run: GitRun,
  isAgain = false,
): Promise<ChangeRecord> {
  const { changes } = services;
  const isDue = ({ soFar }: ChangeRecord): boolean =>
    hasEndedTurn(run) && (isAgain || soFar?.runId !== run.id || soFar.turn !== run.activity_since);
  // A list must not wait for the lock, which a slow push may hold.
  const before = await changes.of(run);
  if (!isDue(before)) return before;
  return withSaveLock(run, async () => {
    const change = await changes.of(run);
    if (!isDue(change)) return change;
    return save(services, run).catch((error: unknown) => {
      const problem = toWardenError(error).message;
      return changes.update(change.id, (current) => ({ soFar: { ...soFarOf(current, run), problem } }));
    });
  });
}

async function save(services: ChangeServices, run: GitRun): Promise<ChangeRecord> {
  const { changes, repositories, fleet } = services;
  const change = await changes.of(run);
  const now = (await fleet.find(run.id)) ?? run;
  requireAllowed("merge", now);
  // It has closed meanwhile, and all its work is saved.
  if (!hasEndedTurn(now)) return change;

  const access = ownAccess(services, run);
  const redactor = new Redactor(await secretsOf(services, [run], access));
  const { copied, earlierHead } = run.internal.delivery;
  const start = earlierHead ?? run.git.base;
  const earlier = earlierSaveOf(change, run);
  const work = await saveSoFar(workspaceFor(services, run, access), {
    message: (files) => redactor.text(commitMessage(redacted(run, redactor), files)),
    date: new Date(),
    copied,
    conflicts: change.conflicts,
    earlier,
    start,
  });
  const { head, taken } = work;
  const isSame = head === (earlier?.commit ?? start);
  const git = repositories.gitOf(useOf(run, access));
  const moved = !isSame && {
    head,
    from: await findFrom(services, git, { run, access, work, change }),
    borrowed: [...new Set([...change.borrowed, ...(await findBorrowed(git, start, head))])],
    copied: [...new Set([...change.copied, ...copied])],
    conflicts: [],
    rebase: null,
  };
  return changes.update(change.id, (current) => {
    const soFar = soFarOf(current, run);
    return {
      ...moved,
      ...(isSame && { updatedAt: current.updatedAt }),
      soFar: {
        ...soFar,
        problem: null,
        isSaved: soFar.isSaved || !isSame,
        isTaken: isSame && soFar.isTaken,
        taken,
      },
    };
  });
}

function soFarOf({ soFar }: ChangeRecord, { id, activity_since }: GitRun): SoFar {
  const fresh = { runId: id, problem: null, isSaved: false, isTaken: false, taken: null };
  return { ...(soFar?.runId === id ? soFar : fresh), turn: activity_since };
}
