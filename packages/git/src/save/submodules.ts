import { ask, type Git, list, run } from "../command/git.ts";

export async function gitlinksOf(git: Git): Promise<string[]> {
  const entries = await list(git, ["ls-files", "--stage", "-z"]);
  return entries
    .filter((entry) => entry.startsWith("160000 "))
    .map((entry) => entry.replace(/^[^\t]*\t/, ""));
}

/** Any other gitlink is a nested repository that somebody staged by accident. */
export async function isSubmodule(git: Git, base: string, folder: string): Promise<boolean> {
  if ((await gitlinkAt(git, base, folder)) !== null) return true;
  return (await declaredSubmodules(git)).some((submodule) => submodule.folder === folder);
}

export async function declaredSubmodules(git: Git): Promise<{ name: string; folder: string }[]> {
  const paths = await ask(git, ["config", "-z", "--file", ".gitmodules", "--get-regexp", "\\.path$"]);
  const entries = (paths ?? "").matchAll(/submodule\.([^\n]+)\.path\n([^\0]+)\0/g);
  return [...entries].map(([, name = "", folder = ""]) => ({ name, folder }));
}

export async function gitlinkAt(git: Git, commit: string, folder: string): Promise<string | null> {
  const entry = await run(git, ["--literal-pathspecs", "ls-tree", commit, "--", folder]);
  return /^160000 commit (\w+)/.exec(entry)?.[1] ?? null;
}

/** The paths that lie in the folder, as seen from there. */
export function pathsWithin(folder: string, paths: string[]): string[] {
  return paths.filter((file) => file.startsWith(`${folder}/`)).map((file) => file.slice(folder.length + 1));
}
