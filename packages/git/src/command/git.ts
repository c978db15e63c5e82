import type { Readable } from "node:stream";
import { WardenError } from "@warden/base";
import { type GitResult, spawnGit } from "./spawn.ts";

export type Environment = Readonly<Record<string, string | undefined>>;

export interface GitOptions {
  /** The run's environment. Its HOME and PATH decide which git runs, and with whose config. */
  env: Environment;
  /** For the files that git makes; by default this process's. */
  umask?: number;
}

/** Where and how git runs. */
export interface Git extends GitOptions {
  dir: string;
  /** Variables that are set on purpose, where those of `env` would be ignored. */
  pinned?: Record<string, string>;
  /** Its input and output are `RawPath`s. */
  isRaw?: boolean;
  /** It is looking for a repository, and has not been told of one. */
  isSearching?: boolean;
  deadlineMs?: number;
  signal?: AbortSignal;
}

/** Long enough to check out or hash a very large tree. */
const DEADLINE_MS = 10 * 60_000;

/** What a hook or a shell may have left behind that would aim git at another repository, or change its reading. */
const IGNORED_VARIABLE =
  /^GIT_(DIR|COMMON_DIR|(IMPLICIT_)?WORK_TREE|INDEX_FILE|PREFIX|NAMESPACE|CONFIG|OBJECT_DIRECTORY|ALTERNATE_OBJECT_DIRECTORIES|QUARANTINE_PATH|(GRAFT|SHALLOW)_FILE|REPLACE_REF_BASE|\w+_PATHSPECS|\w+_DATE|TRACE\w*|CURL_VERBOSE|DIFF_OPTS)$/;

const FIXED_VARIABLES = {
  GIT_TERMINAL_PROMPT: "0",
  GCM_INTERACTIVE: "never",
  // An editor's askpass opens a dialog and waits. Empty, this also overrides core.askPass.
  GIT_ASKPASS: "",
  SSH_ASKPASS_REQUIRE: "never",
  // Otherwise `git status` rewrites the user's index.
  GIT_OPTIONAL_LOCKS: "0",
  // Some of git's messages are matched.
  LC_ALL: "C",
};

const FIXED_CONFIG = [
  "core.hooksPath=/dev/null",
  "core.fsmonitor=false",
  "core.safecrlf=false",
  "core.splitIndex=false",
  "core.untrackedCache=false",
  // Saved work must be on disk before its workspace is removed.
  "core.fsync=committed",
  "core.fsyncMethod=batch",
  "gc.auto=0",
  "maintenance.auto=false",
  "log.showSignature=false",
  "submodule.recurse=false",
].flatMap((setting) => ["-c", setting]);

/** Runs git and gives its output without the final newline. Any failure throws, with git's own message. */
export async function run(git: Git, args: string[], input: string | Readable = ""): Promise<string> {
  return outputOf(git, args, await attempt(git, args, input));
}

/** For commands whose exit code 1 means "no" or "none", which gives null. */
export async function ask(git: Git, args: string[], input = ""): Promise<string | null> {
  const result = await attempt(git, args, input);
  return result.code === 1 ? null : outputOf(git, args, result);
}

/** For commands that end each entry with NUL. */
export async function list(git: Git, args: string[]): Promise<string[]> {
  return (await run(git, args)).split("\0").filter(Boolean);
}

/** For commands that print an entry on each line. */
export async function lines(git: Git, args: string[], input: string[] = []): Promise<string[]> {
  return (await run(git, args, input.map((line) => `${line}\n`).join(""))).split("\n").filter(Boolean);
}

export function attempt(git: Git, args: string[], input: string | Readable = ""): Promise<GitResult> {
  const inherited = Object.entries(git.env).filter(([name]) => !IGNORED_VARIABLE.test(name));
  // The user's `explicit` guards against finding a bare repository by chance, and one that warden names is no such find.
  const bare = git.isSearching ? [] : ["-c", "safe.bareRepository=all"];
  return spawnGit(["-C", git.dir, ...FIXED_CONFIG, ...bare, ...args], {
    what: describe(git, args),
    env: { ...Object.fromEntries(inherited), ...FIXED_VARIABLES, ...git.pinned },
    input,
    encoding: git.isRaw ? "latin1" : "utf8",
    umask: git.umask,
    signal: git.signal,
    deadlineMs: git.deadlineMs ?? DEADLINE_MS,
  });
}

export function pin(git: Git, variables: Record<string, string>): Git {
  return { ...git, pinned: { ...git.pinned, ...variables } };
}

/** The same git, for file names that need not be UTF-8. */
export function rawly(git: Git): Git {
  return { ...git, isRaw: true };
}

/** For `-z --stdin`. */
export function nulSeparated(entries: string[]): string {
  return entries.map((entry) => `${entry}\0`).join("");
}

/** The variables that add config to any that `env` gives. Unlike `-c`, they stay off the command line. */
export function configEnv(
  env: Environment,
  settings: [key: string, value: string][],
): Record<string, string> {
  const first = Number(env.GIT_CONFIG_COUNT) || 0;
  const variables: Record<string, string> = {};
  for (const [index, [key, value]] of settings.entries()) {
    variables[`GIT_CONFIG_KEY_${first + index}`] = key;
    variables[`GIT_CONFIG_VALUE_${first + index}`] = value;
    variables.GIT_CONFIG_COUNT = String(first + index + 1);
  }
  return variables;
}

export function outputOf(git: Git, args: string[], { code, stdout, stderr }: GitResult): string {
  if (code === 0) return stdout.replace(/\n$/, "");
  const cause = withoutCredentials(stderr.trim()) || (code === null ? "it was killed" : `exit code ${code}`);
  const message = `${describe(git, args)} failed: ${cause}`;
  if (/No space left on device|Disk quota exceeded|Out of diskspace/.test(stderr)) {
    throw new WardenError("disk_full", message, "free some space on that disk, then try again");
  }
  throw new WardenError("git_failed", message, "fix what git reports, then try again");
}

// The user's own config can rewrite a URL into one with a token.
function withoutCredentials(text: string): string {
  return text.replace(/\b(https?:\/\/)[^/\s]*@/gi, "$1");
}

function describe(git: Git, args: string[]): string {
  const command = args.find((arg) => /^[a-z][a-z-]*$/.test(arg));
  return git.dir === "/" ? `git ${command}` : `git ${command} in ${git.dir}`;
}
