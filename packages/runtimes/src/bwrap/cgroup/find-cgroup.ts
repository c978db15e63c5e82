import { execFile } from "node:child_process";
import path from "node:path";
import { promisify } from "node:util";
import { succeeds } from "@warden/async";
import { readIfPresent } from "@warden/files";
import { findProgram, SYSTEM_PATH } from "@warden/processes";
import type { Environment } from "@warden/protocol";
import type { CgroupFolder, LimitName, Limits } from "@warden/run-folder";
import { joinCommand, makeCgroup, removeCgroup } from "./folders.ts";
import { ownCgroups } from "./own-cgroups.ts";
import { OWN_FOLDER, scopeCommand } from "./scope.ts";

/** How this machine gives a sandbox a cgroup. Each of `parents` is one of the daemon's own cgroups. */
export type CgroupSource = { limited: LimitName[] } & (
  | { kind: "scope"; command: string[] }
  | { kind: "folders"; parents: CgroupFolder[] }
);

export const LIMIT_NAMES: LimitName[] = ["memory", "cpus", "pids"];
const CONTROLLERS: Record<LimitName, string> = { memory: "memory", cpus: "cpu", pids: "pids" };
const TRIAL = { env: { PATH: SYSTEM_PATH }, cwd: "/", timeout: 10_000, killSignal: "SIGKILL" } as const;

/** Tries each way out. `trialName` is always the same, so that the next trial removes what a crash has left of this one. */
export async function findCgroup(
  env: Environment,
  limits: Limits,
  trialName: string,
): Promise<CgroupSource | null> {
  return (await findScope(env, limits)) ?? (await findFolders(limits, trialName));
}

async function findScope(
  { PATH, XDG_RUNTIME_DIR }: Environment,
  limits: Limits,
): Promise<CgroupSource | null> {
  const search = findProgram("systemd-run", PATH, "/");
  if (!search.found || !XDG_RUNTIME_DIR) return null;
  // From version 253, systemd ends a whole scope at its first kill unless told not to. Earlier ones refuse the property.
  for (const more of [["OOMPolicy=continue"], []]) {
    const command = scopeCommand(search.path, XDG_RUNTIME_DIR, limits, more);
    // systemd accepts a limit whose controller it was not given, so the scope itself is asked which it has.
    const said = await runScript(command, `cat "${OWN_FOLDER}/cgroup.controllers"`).catch(() => "");
    const limited = LIMIT_NAMES.filter((name) => said.split(/\s/).includes(CONTROLLERS[name]));
    if (limited.includes("memory")) return { kind: "scope", command, limited };
  }
  return null;
}

async function findFolders(limits: Limits, trialName: string): Promise<CgroupSource | null> {
  const read = (name: string): string => readIfPresent(`/proc/self/${name}`) ?? "";
  const parents: CgroupFolder[] = [];
  for (const { folder, controllers } of ownCgroups(read("cgroup"), read("mountinfo"))) {
    const version = controllers ? 1 : 2;
    // Under v2 a child has only the controllers that its parent hands down, and warden changes no cgroup but its own.
    const offered =
      controllers ?? (readIfPresent(path.join(folder, "cgroup.subtree_control")) ?? "").split(/\s/);
    const limited: LimitName[] = [];
    for (const name of LIMIT_NAMES.filter((each) => offered.includes(CONTROLLERS[each]))) {
      const trial: CgroupFolder = { folder: path.join(folder, trialName), version, limited: [name] };
      if (await succeeds(tryFolder(trial, limits))) limited.push(name);
    }
    if (limited.length > 0) parents.push({ folder, version, limited });
  }
  const limited = LIMIT_NAMES.filter((name) => parents.some((parent) => parent.limited.includes(name)));
  return limited.length > 0 ? { kind: "folders", parents, limited } : null;
}

async function tryFolder(trial: CgroupFolder, limits: Limits): Promise<void> {
  await removeCgroup(trial.folder);
  try {
    makeCgroup(trial, limits);
    await runScript([], joinCommand(trial));
  } finally {
    await removeCgroup(trial.folder);
  }
}

/** The script goes by the shell's input, since some versions of systemd-run expand `$` in arguments. */
async function runScript(prefix: string[], script: string): Promise<string> {
  const [program = "", ...args] = [...prefix, "/bin/sh"];
  const running = promisify(execFile)(program, args, TRIAL);
  running.child.stdin?.on("error", () => {}).end(script);
  return (await running).stdout;
}
