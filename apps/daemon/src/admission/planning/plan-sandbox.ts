import os from "node:os";
import path from "node:path";
import { badInput } from "@warden/base";
import { findHarness } from "@warden/harnesses";
import { findProgram } from "@warden/processes";
import type { Environment, Project, Run, RunSpec } from "@warden/protocol";
import type { Runtime } from "@warden/runtimes";
import type { Settings } from "@warden/settings";
import { sandboxAccess } from "../../secrets/harness-account.ts";
import type { Environments } from "../../secrets/saved-environments.ts";
import { type Agent, programOf } from "./agents.ts";
import { isLendable } from "./lent-folder.ts";
import type { Place } from "./plan-place.ts";
import { planReach, type Reach } from "./plan-reach.ts";
import { findBinary, requireProgram } from "./plan-work.ts";

export type Isolation = Pick<Run, "image"> & Reach;

export function planIsolation(
  spec: RunSpec,
  project: Project | null,
  runtime: Runtime,
  sandbox: Settings["sandbox"],
): Isolation {
  runtime.refuse?.(spec);
  const reach = planReach(spec, runtime, [...(project?.allow_hosts ?? []), ...sandbox.allow_hosts]);
  if (!runtime.hasImage) {
    if (spec.image === undefined) return { image: null, ...reach };
    throw badInput(`the runtime ${runtime.name} has no images`, "add --runtime docker, or leave out --image");
  }
  const image = spec.image ?? sandbox.image;
  if (image !== undefined) return { image, ...reach };
  throw badInput(
    `the runtime ${runtime.name} needs an image`,
    "give --image, or set sandbox.image in config.yaml",
  );
}

/**
 * Refuses a program that the sandbox cannot see. An image is not checked, since its content is known only once it runs.
 */
export function requireVisibleProgram(
  runtime: Runtime,
  program: string,
  env: Environment,
  place: Place,
): void {
  if (runtime.hasImage) return;
  const isVisible = (file: string): boolean =>
    runtime.sees(file) || (!place.checkout && file.startsWith(place.cwd + path.sep));
  const found = requireProgram(program, env, place.cwd);
  if (isVisible(found)) return;
  const searchPath = (env.PATH ?? "").split(":").filter((folder) => runtime.sees(folder));
  if (!program.includes("/") && findProgram(program, searchPath.join(":"), "/").found) return;
  throw badInput(
    `the program ${found} is outside what a sandbox sees`,
    "add its installation to sandbox.read_only in config.yaml, and restart the daemon",
  );
}

/** Refuses a harness that its sandbox cannot start. `env` is the caller's, and `given` is what the sandbox gets. */
export async function requireRunnableHarness(
  runtime: Runtime,
  { harness, binary }: { harness: string; binary: string },
  { env, given = {} }: Environments,
  { checkout, cwd }: Place,
): Promise<void> {
  // The set-up command may be what installs it.
  if (!runtime.tryHarness || checkout?.delivery.setup) return;
  const caller = { searchPath: given.PATH ?? env.PATH ?? "", home: env.HOME ?? os.homedir() };
  const folder = !checkout && isLendable(cwd, caller.home) ? cwd : null;
  const access = await sandboxAccess(harness, { env, given });
  await runtime.tryHarness({ binary, caller, env: { ...access?.given, ...access?.env }, folder });
}

/** Gives the harness on the caller's PATH, or only its name where the image has to supply it. */
export function findBinaryFor(runtime: Runtime, agent: Agent, env: Environment, cwd: string): string | null {
  // A sandboxed run's harness is not looked for in its folder, where an earlier sandbox may have put a program.
  const from = runtime.sandboxed ? "/" : cwd;
  const harness = findHarness(agent.harness);
  if (!harness || !runtime.hasImage) return findBinary(agent, env, from);
  const program = programOf(agent, harness);
  const search = findProgram(program, env.PATH, from);
  return search.found && runtime.sees(search.path) ? search.path : program;
}
