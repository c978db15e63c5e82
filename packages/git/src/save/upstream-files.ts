import type { RawPath } from "@warden/files";
import { attempt, type Git, lines, rawly } from "../command/git.ts";

/**
 * Gives those of the files that someone else's commits have: one of `given`, or what the run has merged. A path that
 * was copied into a workspace can become such a one, and its file is then no copy.
 */
export async function findUpstreamFiles(git: Git, files: RawPath[], given: string[]): Promise<RawPath[]> {
  const merged = await attempt(git, [
    "for-each-ref",
    "--format=%(objectname)",
    "--merged=HEAD",
    "refs/remotes",
  ]);
  const named = files.filter((file) => !file.includes("\n"));
  const commits = [...new Set([...given, "MERGE_HEAD", ...(merged.stdout.match(/\w+/g) ?? [])])];
  const questions = named.flatMap((file) => commits.map((commit) => `${commit}:${file}`));
  const answers = await lines(rawly(git), ["cat-file", "--batch-check=%(objecttype)"], questions);
  return named.filter((_, at) =>
    answers.slice(at * commits.length, (at + 1) * commits.length).includes("blob"),
  );
}
