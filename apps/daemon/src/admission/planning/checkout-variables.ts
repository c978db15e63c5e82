import fs from "node:fs";
import path from "node:path";
import { badInput } from "@warden/base";
import { isWithin } from "@warden/files";
import { findHarness, HARNESS_NAMES } from "@warden/harnesses";
import { findProgram } from "@warden/processes";
import type { Environment } from "@warden/protocol";

export interface Filtered {
  env: Environment;
  warnings: string[];
}

/** They say where warden's and the harnesses' own data is, and not where the code is. */
const KEPT = new Set([
  "WARDEN_DATA_DIR",
  ...HARNESS_NAMES.map((name) => findHarness(name)?.account.folder.variable),
]);
/** Shells, npm and git hooks set these for the caller alone, so no one misses them. */
const INCIDENTAL = /^(PWD|OLDPWD|_|INIT_CWD|npm_.*|DIRENV_.*|GIT_.*)$/;

/**
 * Leaves out what points into the user's checkout, such as an active virtualenv: through it, a run in a workspace would
 * test the user's code in place of its own, and install into the user's folders.
 */
export function withoutCheckoutPaths(env: Environment, checkout: string): Filtered {
  const leadsInside = (file: string): boolean =>
    path.isAbsolute(file) && (isWithin(checkout, file) || isWithin(checkout, realPathOf(file)));
  // In a repository of dotfiles, everything is in the checkout.
  if (leadsInside(env.HOME ?? "")) return { env, warnings: [] };

  const kept: Environment = {};
  const named: string[] = [];
  for (const [name, value] of Object.entries(env)) {
    const entries = value.split(":");
    const outside = KEPT.has(name) ? entries : entries.filter((entry) => !leadsInside(entry));
    if (outside.length === entries.length || outside.some(Boolean)) kept[name] = outside.join(":");
    if (outside.length === entries.length || INCIDENTAL.test(name)) continue;
    named.push(name in kept ? `${entries.filter(leadsInside).join(" and ")} in ${name}` : name);
  }
  const warning = `left out of its environment, since they lead into your checkout and not its workspace: ${named.join(", ")}; --env NAME=VALUE gives one all the same`;
  return { env: kept, warnings: named.length > 0 ? [warning] : [] };
}

/** `whole` is the environment before anything was left out. */
export function refuseCheckoutProgram(program: string, env: Environment, whole: Environment): void {
  const search = findProgram(program, whole.PATH, "/");
  if (!search.found || findProgram(program, env.PATH, "/").found) return;
  throw badInput(
    `the program ${JSON.stringify(program)} is in your checkout (${search.path}), and a run in a workspace must not use that`,
    'have a project\'s --setup install it in the workspace, or insist with --env PATH="$PATH"',
  );
}

function realPathOf(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch {
    return file;
  }
}
