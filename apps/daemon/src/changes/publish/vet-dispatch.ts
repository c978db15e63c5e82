import { isRepoUrl, isWardenError, WardenError } from "@warden/base";
import { describeUsersOwn, readRemote } from "@warden/git";
import { type GitRun, useOf } from "../../repos/workspaces/git-run.ts";
import { listFiles } from "../../repos/workspaces/list-files.ts";
import type { Access, Repositories } from "../../repos/workspaces/repositories.ts";
import type { ChangeRecord } from "../record.ts";
import { requireDestination } from "../remotes.ts";
import { provenanceOf, publishesBase } from "./gate.ts";

/** Refuses a run whose push would publish the user's own work, before that run is paid for. With consent, it gives a warning instead. */
export async function vetPush(
  repositories: Repositories,
  run: GitRun,
  change: ChangeRecord,
  access: Access,
): Promise<string[]> {
  const { push, followsRemote } = run.internal.delivery;
  if (!push || followsRemote || isRepoUrl(run.git.repo)) return [];
  const { target, head } = change;
  const use = useOf(run, access);
  const git = repositories.gitOf(use);
  const { remote, upstream } = await requireDestination(repositories, use, target);
  const known: string[] = [];
  try {
    for (const each of upstream ? [remote, upstream] : [remote])
      known.push(...(await readRemote(git, each, [target])).tips);
  } catch (error) {
    // The push asks again.
    if (isWardenError(error, "git_failed")) return [];
    throw error;
  }
  const named = await describeUsersOwn(git, head ?? run.git.base, known, provenanceOf(change));
  if (named.length === 0) return [];
  if (run.internal.asked.options.publish_base)
    return [`its push will also publish your own work: ${listFiles(named)}`];
  const { message, nextStep, flag } = publishesBase(named);
  throw new WardenError(
    "conflict",
    message,
    `${nextStep}, start from what is pushed with --base, or allow it with ${flag}`,
  );
}
