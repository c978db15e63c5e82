import { isRepoUrl, isWardenError, WardenError } from "@warden/base";
import { describeUsersOwn, listCommits, readRemote } from "@warden/git";
import { type GitRun, useOf } from "../../repos/workspaces/git-run.ts";
import { listFiles } from "../../repos/workspaces/list-files.ts";
import type { Access, Repositories } from "../../repos/workspaces/repositories.ts";
import type { ChangeRecord } from "../record.ts";
import { publishesBase } from "./gate.ts";
import { requireDestination } from "./remotes.ts";

/** Refuses a run whose push would publish the user's own work, before that run is paid for. If it may, gives what it carries. */
export async function vetPush(
  repositories: Repositories,
  run: GitRun,
  { borrowed, target }: ChangeRecord,
  access: Access,
): Promise<string[]> {
  const { push, followsRemote } = run.internal.delivery;
  if (!push || followsRemote || isRepoUrl(run.git.repo)) return [];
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
  const named = await describeUsersOwn(git, await listCommits(git, borrowed, known), { borrowed, known });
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
