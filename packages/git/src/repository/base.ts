import { WardenError } from "@warden/protocol";
import { attempt, type Git, type GitOptions, run } from "../command/git.ts";
import { findCommit } from "./commits.ts";

/** The commit that a run starts from: `ref`, by default HEAD. */
export async function resolveBase(
  repo: string,
  ref: string | undefined,
  { env }: GitOptions,
): Promise<string> {
  const git = { dir: repo, env };
  const commit = ref === undefined ? await findCommit(git, "HEAD") : await findNamedCommit(git, ref);
  if (commit !== null) return commit;

  if ((await run(git, ["rev-list", "--max-count=1", "--all"])) === "") {
    throw new WardenError(
      "bad_input",
      `the repository ${repo} has no commit yet`,
      "make one there, for example with `git commit --allow-empty -m init`",
    );
  }
  throw new WardenError(
    "bad_input",
    `${JSON.stringify(ref ?? "HEAD")} names no commit in ${repo}`,
    "give a branch, tag or commit as the base; `git branch --all` lists the branches",
  );
}

async function findNamedCommit(git: Git, ref: string): Promise<string | null> {
  // git would read these as an option or an exclusion, and no ref can have such a name.
  if (/^[-^]|\0/.test(ref)) return null;
  // Two steps, since a suffix would become part of a search such as ":/fix".
  const { code, stdout } = await attempt(git, ["rev-parse", "--verify", "--quiet", ref]);
  return code === 0 ? findCommit(git, stdout.trim()) : null;
}
