import { createReadStream } from "node:fs";
import path from "node:path";
import { withScratch } from "@warden/files";
import { type Git, run } from "../command/git.ts";
import { rangeOf } from "./commits.ts";

/** Without context, a patch keeps its id when the lines around it change. */
const PATCH = ["--patch", "--unified=0", "--no-renames", "--full-index", "--no-ext-diff", "--no-textconv"];

/**
 * For each commit that `tips` have and `known` lack, an id of what it changes, which a rebase leaves as it is. The newest come
 * first. Merges and empty commits have none. With `paths`, only the commits that touch one count.
 */
export async function patchIdsOf(
  git: Git,
  tips: string[],
  known: string[],
  paths: string[] = [],
): Promise<Map<string, string>> {
  const listing = [
    "--literal-pathspecs",
    "rev-list",
    "--ignore-missing",
    "--no-merges",
    "--full-history",
    "--stdin",
  ];
  const named = paths.filter((file) => !file.includes("\n"));
  const commits = await run(git, listing, `${rangeOf(tips, known)}${["--", ...named].join("\n")}\n`);
  return commits === "" ? new Map() : identify(git, `${commits}\n`);
}

/** The id that a squash of those commits would have. */
export async function patchIdOfRange(git: Git, from: string, head: string): Promise<string | null> {
  return (await identify(git, `${head} ${from}\n`)).get(head) ?? null;
}

function identify(git: Git, commits: string): Promise<Map<string, string>> {
  return withScratch("git", async (scratch) => {
    const file = path.join(scratch, "patches");
    await run(git, ["diff-tree", "--stdin", "-r", "--root", ...PATCH, `--output=${file}`], commits);
    const ids = await run(git, ["patch-id", "--stable"], createReadStream(file));
    return new Map(
      [...ids.matchAll(/^(\w+) (\w+)$/gm)].map(([, patch = "", commit = ""]) => [commit, patch]),
    );
  });
}
