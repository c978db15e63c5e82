import { errnoOf, messageOf, WardenError } from "@warden/base";
import type { Target } from "./target.ts";

/** Nothing listens, so the request was certainly not carried out. */
export class NoDaemonError extends WardenError {
  readonly nothingListens = true;

  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof WardenError && "nothingListens" in value;
  }
}

export function connectionError(target: Target, method: string, error: unknown): WardenError {
  if (error instanceof WardenError) return error;
  const code = errnoOf(error);
  const where =
    target.kind === "url" ? `at ${target.socketPath ?? target.url.origin}` : `for ${target.dataDir.root}`;
  if (code === "EACCES") {
    return new WardenError(
      "forbidden",
      `you may not reach the daemon ${where}`,
      "run warden as the directory's owner",
    );
  }
  if (code === "ENOENT" || code === "ECONNREFUSED" || code === "ENOTDIR") {
    const nextStep =
      target.kind === "url" && !target.socketPath
        ? "check WARDEN_URL"
        : "start it with `warden daemon start`";
    return new NoDaemonError("daemon_unreachable", `no daemon is running ${where}`, nextStep);
  }
  return new WardenError(
    "daemon_unreachable",
    `the connection to the daemon ${where} failed: ${messageOf(error)}`,
    method === "GET"
      ? "runs go on without it; see `warden daemon status`"
      : "it may have acted first; once `warden daemon status` finds it, look with `warden ls` before you repeat this",
  );
}

export function silenceError(): WardenError {
  return new WardenError(
    "daemon_unreachable",
    "the daemon takes connections and does not answer",
    "run `warden doctor`; `warden daemon restart` replaces a frozen daemon, and runs go on meanwhile",
  );
}
