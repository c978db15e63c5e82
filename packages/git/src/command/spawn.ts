import { type ChildProcess, spawn } from "node:child_process";
import { pipeline, type Readable } from "node:stream";
import { errnoOf, WardenError } from "@warden/base";

export interface GitResult {
  /** Null when a signal ended git. */
  code: number | null;
  stdout: string;
  stderr: string;
}

interface Launch {
  /** Names the call in an error. */
  what: string;
  env: NodeJS.ProcessEnv;
  input: string | Readable;
  /** Of the input and the standard output. */
  encoding: "utf8" | "latin1";
  deadlineMs: number;
  umask: number | undefined;
  signal: AbortSignal | undefined;
}

const NOT_FOUND = 127;

export function spawnGit(args: string[], launch: Launch): Promise<GitResult> {
  const { what, env, input, encoding, deadlineMs, umask, signal } = launch;
  // Changing this process's own mask, however briefly, would also loosen the files that its other threads make.
  const masked = umask === undefined ? [] : ["/bin/sh", "-c", `umask ${umask.toString(8)}; exec "$@"`, "sh"];
  const [program = "", ...rest] = [...masked, "git", ...args];
  return new Promise((resolve, reject) => {
    // In a session of its own, git has no terminal to prompt on, and its helpers can be killed with it.
    const child = spawn(program, rest, { env, cwd: "/", detached: true });
    const output = { stdout: "", stderr: "" };
    const deadline = setTimeout(() => {
      killGroup(child);
      reject(tooSlow(what, deadlineMs));
    }, deadlineMs);
    const abort = (): void => killGroup(child);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);

    for (const stream of ["stdout", "stderr"] as const) {
      child[stream]?.setEncoding(stream === "stdout" ? encoding : "utf8").on("data", (text: string) => {
        output[stream] += text;
      });
    }
    // A git that exits before it has read its input says why on stderr.
    if (typeof input === "string") child.stdin?.on("error", () => {}).end(input, encoding);
    else if (child.stdin) pipeline(input, child.stdin, () => {});
    child.on("error", (error) => {
      clearTimeout(deadline);
      reject(errnoOf(error) === "ENOENT" ? notInstalled() : error);
    });
    child.on("close", (code) => {
      clearTimeout(deadline);
      signal?.removeEventListener("abort", abort);
      if (code === NOT_FOUND && output.stderr.startsWith("sh: ")) reject(notInstalled());
      else resolve({ code, ...output });
    });
  });
}

function killGroup(child: ChildProcess): void {
  try {
    if (child.pid !== undefined) process.kill(-child.pid, "SIGKILL");
  } catch {
    // The group has ended, and a process that left it holds the pipes.
  }
  child.stdout?.destroy();
  child.stderr?.destroy();
}

function tooSlow(what: string, deadlineMs: number): WardenError {
  return new WardenError(
    "git_failed",
    `${what} did not finish within ${deadlineMs / 1000} s`,
    "run the same there yourself to see whether a remote, a filter or the disk hangs, then try again",
  );
}

function notInstalled(): WardenError {
  return new WardenError(
    "runtime_unavailable",
    "git is not on PATH",
    "install git, or add its folder to PATH",
  );
}
