import { type ChildProcess, spawn } from "node:child_process";
import { errnoOf, WardenError } from "@warden/protocol";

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
  input: string;
  deadlineMs: number;
}

export function spawnGit(args: string[], { what, env, input, deadlineMs }: Launch): Promise<GitResult> {
  return new Promise((resolve, reject) => {
    // In a session of its own, git has no terminal to prompt on, and its helpers can be killed with it.
    const child = spawn("git", args, { env, cwd: "/", detached: true });
    const output = { stdout: "", stderr: "" };
    const deadline = setTimeout(() => {
      killGroup(child);
      reject(tooSlow(what, deadlineMs));
    }, deadlineMs);

    for (const stream of ["stdout", "stderr"] as const) {
      child[stream]?.setEncoding("utf8").on("data", (text: string) => {
        output[stream] += text;
      });
    }
    // A git that exits before it has read its input says why on stderr.
    child.stdin?.on("error", () => {}).end(input);
    child.on("error", (error) => {
      clearTimeout(deadline);
      reject(errnoOf(error) === "ENOENT" ? notInstalled() : error);
    });
    child.on("close", (code) => {
      clearTimeout(deadline);
      resolve({ code, ...output });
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
    "run `git status` there to see whether a filter or the disk hangs, then try again",
  );
}

function notInstalled(): WardenError {
  return new WardenError(
    "runtime_unavailable",
    "git is not on PATH",
    "install git, or add its folder to PATH",
  );
}
