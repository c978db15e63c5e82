import path from "node:path";
import { isRepoUrl } from "@warden/base";
import { isWithin, raw, textOf } from "@warden/files";
import type { Git } from "../command/git.ts";
import { readConfig, type Setting, settingOf } from "../repository/config.ts";
import type { Source } from "../repository/source.ts";

/** These describe one git directory, or its filesystem, and would be wrong in another. */
const NOT_CARRIED =
  /^(core\.(repositoryformatversion|bare|worktree|sharedrepository|filemode|symlinks|ignorecase|precomposeunicode|fsmonitor)|(extensions|include|includeif)\..*|remote\..*\.mirror)$/s;

/**
 * The settings that make git behave in the new repository as it does in its source. Comparing what git reads in the two
 * also finds what an `includeIf` gives the source alone.
 */
export async function carriedConfig(source: Source, theirs: Setting[], git: Git): Promise<Setting[]> {
  const wanted = theirs
    .filter(([key]) => !NOT_CARRIED.test(key))
    .map(([key, value]): Setting => [key, relocate(source, git.dir, key, value)]);
  const promisor = settingOf(theirs, "extensions.partialclone");
  if (promisor !== undefined) wanted.push([`remote.${promisor}.promisor`, "true"]);

  const present = byKey(await readConfig(git));
  return [...byKey(wanted)].flatMap(([key, values]) => {
    const given = present.get(key) ?? [];
    const isPrefix = given.every((value, index) => value === values[index]);
    return values.slice(isPrefix ? given.length : 0).map((value): Setting => [key, value]);
  });
}

/** The folder that git takes the source's hooks from. */
export function hooksFolderOf(source: Source, config: Setting[]): string {
  const chosen = settingOf(config, "core.hookspath");
  if (chosen === undefined) return path.join(source.commonDir, "hooks");
  const home = source.git.env.HOME ?? "~";
  return path.resolve(
    source.checkout ?? source.gitDir,
    textOf(chosen).replace(/^~(?=\/|$)/, () => home),
  );
}

/** The folder from the top of the checkout. Null if it is in the git directory, or elsewhere. */
export function hooksInCheckout({ checkout, commonDir }: Source, folder: string): string | null {
  if (checkout === null || !isWithin(checkout, folder) || isWithin(commonDir, folder)) return null;
  return path.relative(checkout, folder) || ".";
}

/** A path must lead to the same place from the workspace, or to the workspace's own copy of what is there. */
function relocate(source: Source, workspace: string, key: string, value: string): string {
  const text = textOf(value);
  if (key === "core.hookspath") {
    const hooks = hooksFolderOf(source, [[key, value]]);
    const inCheckout = hooksInCheckout(source, hooks);
    return raw(inCheckout ?? path.join(workspace, ".git/hooks"));
  }
  if (/^[/~]/.test(text)) return value;
  if (key === "lfs.storage") return raw(path.resolve(source.commonDir, text));
  const isFolder = /^remote\..*\.(push)?url$/s.test(key) && !isRepoUrl(text) && /^\.\.?\/|^\.\.$/.test(text);
  return isFolder ? raw(path.resolve(source.git.dir, text)) : value;
}

function byKey(settings: Setting[]): Map<string, string[]> {
  const values = new Map<string, string[]>();
  for (const [key, value] of settings) values.set(key, [...(values.get(key) ?? []), value]);
  return values;
}
