import { execFile } from "node:child_process";
import { errnoOf, plainLine, WardenError } from "@warden/base";

/** What a service runs, whoever manages it. */
export interface ServicePlan {
  name: string;
  /** Goes in a comment in each file, and says which data directory it serves. */
  stamp: string;
  daemon: string[];
  doctor: string[];
  path: string;
  environmentFile: string;
}

export interface ServiceFile {
  path: string;
  content: string;
}

/** systemd or launchd, for the user who calls. */
export interface Manager {
  name: string;
  /** The daemon's own file comes first. */
  files(plan: ServicePlan): [ServiceFile, ...ServiceFile[]];
  /** Has it read the files, start the daemon at each login, and begin the checks. */
  enable(plan: ServicePlan): Promise<void>;
  /** Starts the daemon afresh. No other may be running. */
  start(plan: ServicePlan): Promise<void>;
  daemonState(plan: ServicePlan): Promise<"alive" | "gone" | "unknown">;
  /** Stops the daemon and the checks, and calls `removeFiles` at the right moment. */
  disable(plan: ServicePlan, removeFiles: () => void): Promise<void>;
  /** The command that shows why the daemon does not start. */
  logHint(plan: ServicePlan): string;
  advice: string[];
}

export const CHECK_INTERVAL_S = 300;
const DEADLINE_MS = 60_000;

/** Runs a manager's own command, and returns what it printed. */
export function control(program: string, args: string[], nextStep: string): Promise<string> {
  return new Promise((resolve, reject) => {
    execFile(program, args, { timeout: DEADLINE_MS, killSignal: "SIGKILL" }, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const silent = error.killed ? "it did not answer" : `exit ${error.code}`;
      const cause = errnoOf(error) === "ENOENT" ? "it is not on PATH" : plainLine(stderr) || silent;
      reject(
        new WardenError("runtime_unavailable", `\`${program} ${args.join(" ")}\` failed: ${cause}`, nextStep),
      );
    });
  });
}
