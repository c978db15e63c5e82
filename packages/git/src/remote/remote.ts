import { unescape as unescapeUrl } from "node:querystring";
import { isRepoUrl, publicRepo, WardenError } from "@warden/base";
import { ask, attempt, configEnv, type Git, lines, outputOf, pin, run } from "../command/git.ts";
import type { GitResult } from "../command/spawn.ts";

export interface Credential {
  username: string;
  password: string;
}

/** Another repository, and how to get in. */
export interface Remote {
  /** What the repository calls it, if it is one of its remotes. */
  name?: string;
  /** Without a credential. */
  url: string;
  /** What git is told: the remote's name where that is safe, else `url`. */
  target: string;
  /** The one that was part of the URL. */
  credential: Credential | null;
  /** Asked only once the user's own set-up has been turned away. */
  lastResort?: () => Promise<Credential | null>;
  /** For a transfer. */
  deadlineMs?: number;
}

const CONTACT_DEADLINE_MS = 30_000;
const TURNED_AWAY = /could not read (Username|Password)|Authentication failed/;
const HAS_NO_LOGIN = /^fatal: could not read (Username|Password)/;
// printf is built into sh, so the password is on no command line.
const HELPER = `!f() { test "$1" = get && printf 'username=%s\\npassword=%s\\n' "$WARDEN_GIT_USERNAME" "$WARDEN_GIT_PASSWORD"; }; f`;

export function remoteAt(source: string): Remote {
  const url = isRepoUrl(source) ? publicRepo(source) : source;
  return { url, target: url, credential: credentialIn(source) };
}

/** For a push, `remote.pushDefault`. Otherwise the remote that `branch` follows, `origin`, or the only one, if there is such. */
export async function findRemote(
  git: Git,
  purpose: "fetch" | "push",
  branch: string | null = null,
): Promise<Remote | null> {
  const names = await lines(git, ["remote"]);
  const key = purpose === "push" ? "remote.pushDefault" : branch && `branch.${branch}.remote`;
  const chosen = names.length > 1 && key ? await ask(git, ["config", "--get", key]) : null;
  const name = names.length === 1 ? names[0] : [chosen, "origin"].find((each) => names.includes(each ?? ""));
  if (!name) return null;
  const urlFor = (options: string[]): Promise<string> =>
    run(git, ["remote", "get-url", ...options, "--", name]);
  const forFetch = await urlFor([]);
  const url = purpose === "push" ? await urlFor(["--push"]) : forFetch;
  const rewritten = remoteAt(url);
  // Given the name, git would put the whole URL on the command line of its transport helper.
  if (rewritten.credential) return { ...rewritten, name };
  // A forge's address says more than the local path that `insteadOf` may turn it into.
  const isLocal = !isRepoUrl(rewritten.url) || rewritten.url.startsWith("file:");
  const written = isLocal ? await ask(git, ["config", `remote.${name}.url`]) : null;
  return {
    name,
    url: remoteAt(written ?? rewritten.url).url, // By its name, git would ask one repository what it has and push to another.
    target: url === forFetch ? name : url,
    credential: null,
  };
}

/** A submodule on its repository's host is reached as that repository is. */
export function sharingCredential(parent: Remote | null, remote: Remote): Remote {
  const originOf = ({ url }: Remote): string | null => (/^https?:/i.test(url) ? new URL(url).origin : null);
  const own = { deadlineMs: parent?.deadlineMs, ...remote };
  if (!parent || remote.credential || originOf(parent) !== originOf(remote)) return own;
  return { lastResort: parent.lastResort, ...own, credential: parent.credential };
}

/** Runs a git command that talks to the remote. */
export async function reach(git: Git, remote: Remote, args: string[]): Promise<string> {
  // A remote that does not answer should not take a whole transfer's time to say so.
  const deadlineMs =
    args[0] === "ls-remote"
      ? Math.min(CONTACT_DEADLINE_MS, remote.deadlineMs ?? Infinity)
      : remote.deadlineMs;
  // The deadline dies with this process. git's own ends a silent transfer all the same.
  const patience = { GIT_HTTP_LOW_SPEED_LIMIT: "1", GIT_HTTP_LOW_SPEED_TIME: "600" };
  const attemptWith = (credential: Credential | null): Promise<GitResult> =>
    attempt(
      withCredential({ ...git, env: { ...patience, ...git.env }, deadlineMs }, remote.url, credential),
      args,
    );

  let { credential } = remote;
  let result = await attemptWith(credential);
  if (result.code !== 0 && !credential && TURNED_AWAY.test(result.stderr)) {
    credential = (await remote.lastResort?.()) ?? null;
    if (credential) result = await attemptWith(credential);
  }
  if (result.code !== 0 && !credential && HAS_NO_LOGIN.test(result.stderr)) throw noLogin(remote);
  // A hook says why it refuses on either stream.
  const said = git.runsHooks ? result.stdout + result.stderr : result.stderr;
  return outputOf(git, args, { ...result, stderr: hide(said, credential && tokenOf(credential)) });
}

function noLogin({ url }: Remote): WardenError {
  return new WardenError(
    "git_failed",
    `${url} asks for a login, and there is no token or credential for it`,
    "set GH_TOKEN or GITEA_TOKEN for a forge that warden knows, or give git a credential helper " +
      "(the cockpit and schedules have the daemon's variables: restart it with the token set, or for a service put that in service.env)",
  );
}

/** A token may stand in a URL as the password or as the user. */
export function tokenOf({ username, password }: Credential): string {
  return password === "" || password === "x-oauth-basic" ? username : password;
}

export function hide(text: string, secret: string | null): string {
  return secret ? text.replaceAll(secret, "***") : text;
}

// The empty helper drops the user's own for this host, which git would otherwise hand the token to store.
function withCredential(git: Git, url: string, credential: Credential | null): Git {
  if (!credential || !/^https?:/i.test(url)) return git;
  const key = `credential.${new URL(url).origin}.helper`;
  const config = configEnv(git.env, [
    [key, ""],
    [key, HELPER],
  ]);
  return pin(git, {
    ...config,
    WARDEN_GIT_USERNAME: credential.username,
    WARDEN_GIT_PASSWORD: credential.password,
  });
}

function credentialIn(source: string): Credential | null {
  if (!/^https?:\/\//i.test(source) || !URL.canParse(source)) return null;
  const { username, password } = new URL(source);
  return username || password ? { username: unescapeUrl(username), password: unescapeUrl(password) } : null;
}
