import { attempt, type Git, nulSeparated, outputOf } from "../command/git.ts";

/** Those of the paths that the rules ignore, whatever the index says. One that ends in a slash is taken for a folder. */
export async function findIgnored(git: Git, files: string[]): Promise<Set<string>> {
  if (files.length === 0) return new Set();
  const args = ["check-ignore", "--no-index", "-z", "--stdin"];
  // With "./" before it, no name is taken for a pathspec's magic.
  const result = await attempt(git, args, nulSeparated(files.map((file) => `./${file}`)));
  const ignored = result.code === 1 ? [] : outputOf(git, args, result).split("\0").filter(Boolean);
  return new Set(ignored.map((file) => file.slice(2)));
}
