import path from "node:path";
import { isRepoUrl } from "@warden/base";
import { exists, statsIn } from "@warden/files";
import { ask, attempt, type Git, run } from "../command/git.ts";
import { hasMirror } from "../remote/mirror.ts";
import { findRemote, type Remote, remoteAt, sharingCredential } from "../remote/remote.ts";
import { openSource, type Source } from "./source.ts";

export interface Submodule {
  name: string;
  folder: string;
  url: string | null;
}

/** Where a submodule's commits come from and go to: the user's checkout of it, or else warden's mirror of its URL. */
export interface SubmoduleHome {
  git: Git;
  remote: Remote | null;
  isMirror: boolean;
}

/** Those that `.gitmodules` names in a commit, or with null in the checkout. */
export async function declaredSubmodules(git: Git, commit: string | null): Promise<Submodule[]> {
  const from = commit === null ? ["--file", ".gitmodules"] : ["--blob", `${commit}:.gitmodules`];
  const { stdout } = await attempt(git, ["config", "-z", ...from, "--get-regexp", "^submodule\\."]);
  const entries = [...stdout.matchAll(/submodule\.([^\n\0]+)\.(path|url)\n([^\0]+)\0/g)];
  const urls = new Map(entries.filter(([, , key]) => key === "url").map(([, name, , url]) => [name, url]));
  return entries
    .filter(([, , key, folder = ""]) => key === "path" && !/(^|\/)(\.\.|\.git|)(\/|$)/i.test(folder))
    .map(([, name = "", , folder = ""]) => ({ name, folder, url: urls.get(name) ?? null }));
}

/** Tells a checkout's submodules from repositories that were only made in it, and perhaps staged by accident. */
export function submoduleTest(git: Git, start: string | null): (folder: string) => Promise<boolean> {
  let declared: Submodule[] | undefined;
  return async (folder) => {
    const isPlain = statsIn(git.dir)(".gitmodules")?.isFile();
    declared ??= isPlain ? await declaredSubmodules(git, null) : [];
    if (declared.some((submodule) => submodule.folder === folder)) return true;
    return start !== null && (await gitlinkAt(git, start, folder).catch(() => null)) !== null;
  };
}

export async function gitlinkAt(git: Git, commit: string, folder: string): Promise<string | null> {
  const entry = await run(git, ["--literal-pathspecs", "ls-tree", commit, "--", folder]);
  return /^160000 commit (\w+)/.exec(entry)?.[1] ?? null;
}

/** The paths that lie in the folder, as seen from there. */
export function pathsWithin(folder: string, paths: string[]): string[] {
  if (folder === "") return paths;
  return paths.filter((file) => file.startsWith(`${folder}/`)).map((file) => file.slice(folder.length + 1));
}

/** A URL counts only if the commit `trusted` has it, so that no run can aim the user's credentials. */
export async function findSubmoduleHome(
  parent: Source,
  folder: string,
  trusted: string | null,
  mirrorOf: (url: string) => string,
): Promise<SubmoduleHome | null> {
  const { env, umask } = parent.git;
  const checkout = parent.checkout && path.join(parent.checkout, folder);
  if (checkout && (await exists(path.join(checkout, ".git")))) {
    const git = { dir: checkout, env, umask };
    const remote = await findRemote(git, "fetch");
    return { git, remote: remote && sharingCredential(await parent.findRemote(), remote), isMirror: false };
  }
  const declared = trusted === null ? [] : await declaredSubmodules(parent.git, trusted);
  const submodule = declared.find((each) => each.folder === folder);
  const url = submodule && (await urlOf(parent, submodule));
  if (!url) return null;
  const remote = sharingCredential(await parent.findRemote(), { ...remoteAt(url), target: "origin" });
  return { git: { dir: mirrorOf(remote.url), env }, remote, isMirror: true };
}

/** Null for a mirror that has not been made. */
export async function openHome({ git, remote, isMirror }: SubmoduleHome): Promise<Source | null> {
  return isMirror && !(await hasMirror(git)) ? null : openSource(git, async () => remote);
}

async function urlOf(parent: Source, { name, url: declared }: Submodule): Promise<string | null> {
  const chosen = await ask(parent.git, ["config", "--get", `submodule.${name}.url`]);
  if (chosen !== null || declared === null) return chosen;
  const from = (await parent.findRemote())?.url ?? parent.git.dir;
  const url = /^\.\.?\//.test(declared)
    ? resolveUrl(isRepoUrl(from) ? from : path.resolve(parent.git.dir, from), declared)
    : declared;
  const isLocal = (each: string): boolean => !isRepoUrl(each) || each.startsWith("file:");
  // A repository from elsewhere must not reach into this machine's folders.
  return isLocal(url) && !isLocal(from) ? null : url;
}

/** As git reads it: each `../` takes off one part of the parent's URL, which may be of the form `host:path`. */
function resolveUrl(parent: string, relative: string): string {
  let url = `${parent.replace(/\/+$/, "")}/`;
  const rest = relative.replace(/^(\.\.?\/)+/, (steps) => {
    for (const _step of steps.match(/\.\.\//g) ?? []) url = url.replace(/[^/:]+\/$/, "");
    return "";
  });
  return url + rest;
}
