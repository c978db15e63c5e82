import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { messageOf, plainLine } from "@warden/base";
import { findHarness, GENERIC_HARNESSES } from "@warden/harnesses";
import { supportOf } from "@warden/presentation";
import { findProgram } from "@warden/processes";
import type { HealthCheck } from "@warden/protocol";
import { type Agent, type Agents, capabilitiesOf, programOf } from "../../admission/planning/agents.ts";
import type { Runtimes } from "../../admission/runtimes.ts";
import type { DaemonUser } from "../../secrets/run-environment.ts";
import { ok, warn } from "../check.ts";

const DEADLINE_MS = 15_000;
const RESTART =
  "then restart the daemon with a PATH that has it (`warden service install` again, for a service)";

/** The programs on the daemon's own PATH, which is what a run from the API or a schedule gets. */
export async function programChecks(
  self: DaemonUser,
  agents: Agents,
  runtimes: Runtimes,
): Promise<HealthCheck[]> {
  const checks = await Promise.all([
    gitCheck(self.env),
    bwrapCheck(runtimes),
    ...[...agents.values()].map((agent) => agentCheck(agent, self.env)),
  ]);
  return checks.filter((check) => check !== null);
}

/** Null once bwrap is in use, since it then has a health check. Until then its absence is no fault. */
async function bwrapCheck(runtimes: Runtimes): Promise<HealthCheck | null> {
  const bwrap = runtimes.named("bwrap");
  return runtimes.inUse().includes(bwrap) ? null : ok(bwrap.name, await bwrap.probe().catch(messageOf));
}

async function gitCheck(env: NodeJS.ProcessEnv): Promise<HealthCheck> {
  const search = findProgram("git", env.PATH, "/");
  if (!search.found) return warn("git", "it is not on the daemon's PATH", `install git, ${RESTART}`);
  try {
    return ok("git", `${await versionOf(search.path, env)} at ${search.path}`);
  } catch (error) {
    return warn("git", `${search.path} does not work: ${messageOf(error)}`, `install git again, ${RESTART}`);
  }
}

/** Null for `shell`. A built-in agent that is not installed is no fault: few people use them all. */
async function agentCheck(agent: Agent, daemonEnv: NodeJS.ProcessEnv): Promise<HealthCheck | null> {
  const harness = findHarness(agent.harness);
  if (!harness) return null;
  const isBuiltIn = agent.name === harness.name;
  const name = isBuiltIn ? harness.name : `agent ${agent.name}`;
  const env = { ...daemonEnv, ...agent.env };
  const program = programOf(agent, harness);
  const search = findProgram(program, env.PATH, "/");
  const supports = `supports ${supportOf(capabilitiesOf(harness))}`;
  if (!search.found) {
    const key = agent.binary ? "binary" : agent.command ? "command" : null;
    if (key === null) return ok(name, `not on the daemon's PATH; ${supports}`);
    return warn(name, `${program} ${search.problem}`, `correct agents.${agent.name}.${key} in config.yaml`);
  }
  // An unknown program might take `--version` for a task, and a built-in one is asked once, under its own name.
  if (GENERIC_HARNESSES.includes(harness) || !(isBuiltIn || agent.binary))
    return ok(name, `at ${search.path}; ${supports}`);
  try {
    const version = await versionOf(search.path, env);
    const found = `${version} at ${search.path}`;
    if (version === harness.testedVersion) return ok(name, `${found}; ${supports}`);
    const nextStep = `if its runs misbehave, install ${harness.name} ${harness.testedVersion}`;
    return warn(
      name,
      `${found} is untested; warden is tested with ${harness.testedVersion}; ${supports}`,
      nextStep,
    );
  } catch (error) {
    return warn(
      name,
      `${search.path} gave no version: ${plainLine(messageOf(error)).slice(0, 300)}`,
      harness.installHint,
    );
  }
}

async function versionOf(program: string, env: NodeJS.ProcessEnv): Promise<string> {
  const options = { env, cwd: "/", timeout: DEADLINE_MS, killSignal: "SIGKILL" } as const;
  const { stdout } = await promisify(execFile)(program, ["--version"], options);
  return /\d+\.\d+[\w.+-]*/.exec(stdout)?.[0] ?? "an unknown version";
}
