import fs from "node:fs";
import { isRepoUrl } from "@warden/base";
import { ask, type Git } from "../command/git.ts";
import { spawnProgram } from "../command/spawn.ts";

const DEADLINE_MS = 10_000;

/**
 * The host that git's ssh would connect to for this URL, which the user's ssh config may know by an alias. `ssh -G` only
 * prints its settings. The result is null if the URL is not for SSH, or if ssh does not tell.
 */
export async function findSshHost(git: Git, url: string): Promise<string | null> {
  const destination = destinationOf(url);
  if (destination === null || destination.startsWith("-")) return null;
  // A mirror has no folder before its first fetch.
  const dir = fs.existsSync(git.dir) ? git.dir : "/";
  const command =
    git.env.GIT_SSH_COMMAND ||
    (await ask({ ...git, dir }, ["config", "--get", "core.sshCommand"])) ||
    // biome-ignore lint/suspicious/noTemplateCurlyInString: The shell expands it.
    '"${GIT_SSH:-ssh}"';
  // git also gives the user's command to a shell, in the repository, and the host only as an argument.
  const script = `cd "$1" && shift || exit\n${command} "$@"`;
  const result = await spawnProgram(["/bin/sh", "-c", script, "ssh", dir, "-G", destination], {
    what: "ssh -G",
    env: { ...git.env },
    input: "",
    encoding: "utf8",
    deadlineMs: DEADLINE_MS,
    umask: undefined,
    signal: git.signal,
  });
  return (result.code === 0 && /^hostname ([\w.-]+)$/m.exec(result.stdout)?.[1]?.toLowerCase()) || null;
}

/** The user and port stay in it, since a `Match` line can depend on them. */
function destinationOf(url: string): string | null {
  if (!isRepoUrl(url)) return null;
  const [, scheme, authority] = /^([^/:]+):\/\/([^/]*)/.exec(url) ?? [];
  if (scheme === undefined) return url.slice(0, url.indexOf(":"));
  return scheme.includes("ssh") ? `ssh://${authority}` : null;
}
