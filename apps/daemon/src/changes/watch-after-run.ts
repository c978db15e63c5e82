import type { GitRun } from "../repos/workspaces/git-run.ts";
import type { Access } from "../repos/workspaces/repositories.ts";
import { changeIdOf } from "../runs/derived.ts";
import type { ChangeServices } from "./services.ts";

/** For `run --watch`. A run that made no commit has no pull request, and there is nothing to watch. */
export async function watchAfterRun(services: ChangeServices, run: GitRun, access: Access): Promise<void> {
  const { changes, pullRequests, environments } = services;
  const { id, pr, lastWatch, watch } = await changes.of(run);
  // `unwatch`, `watch` or `land --cancel` may have come while the run worked, and the later word counts.
  const isOverruled = lastWatch !== undefined && lastWatch.at > run.created_at;
  if (pr?.state !== "open" || (isOverruled && (watch || !lastWatch.isWanted))) return;
  const land = isOverruled ? lastWatch.land : (run.internal.delivery.land ?? false);
  const origin = run.internal.issue;
  const issue =
    run.issue && origin
      ? { number: run.issue.number, label: origin.label, seenThrough: origin.seenThrough }
      : undefined;
  await pullRequests.watch(
    id,
    { actor: run.actor, umask: access.umask, land, issue },
    { ...environments.readAll(run.id), env: access.env },
  );
}

/** For `continue --no-watch`. */
export async function unwatchAfterRun({ pullRequests }: ChangeServices, run: GitRun): Promise<void> {
  const change = pullRequests.get(changeIdOf(run.git));
  if (change?.lastWatch?.isWanted && change.lastWatch.at <= run.created_at)
    await pullRequests.unwatch(change.id);
}
