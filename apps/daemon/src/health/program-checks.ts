import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { findProgram } from "@warden/processes";
import { type HealthCheck, messageOf } from "@warden/protocol";
import type { Host } from "../core/host.ts";
import { ok, warn } from "./check.ts";

const DEADLINE_MS = 4000;
const RESTART =
  "then restart the daemon with a PATH that has it (`warden service install` again, for a service)";

/** The programs on the daemon's own PATH, which is what a run from the API or a schedule gets. */
export async function programChecks({ self }: Host): Promise<HealthCheck[]> {
  return [await gitCheck(self.env)];
}

async function gitCheck(env: NodeJS.ProcessEnv): Promise<HealthCheck> {
  const search = findProgram("git", env.PATH, "/");
  if (!search.found) return warn("git", "it is not on the daemon's PATH", `install git, ${RESTART}`);
  try {
    const options = { env, timeout: DEADLINE_MS, killSignal: "SIGKILL" } as const;
    const { stdout } = await promisify(execFile)(search.path, ["--version"], options);
    return ok("git", `${stdout.trim().replace("git version ", "")} at ${search.path}`);
  } catch (error) {
    return warn("git", `${search.path} does not work: ${messageOf(error)}`, `install git again, ${RESTART}`);
  }
}
