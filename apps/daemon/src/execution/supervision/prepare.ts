import fs from "node:fs";
import path from "node:path";
import { badInput } from "@warden/base";
import { identityEnv } from "@warden/git";
import type { Environment } from "@warden/protocol";
import { writeLabel } from "@warden/run-folder";
import type { Settings } from "@warden/settings";
import type { Caps } from "../../admission/children/caps.ts";
import { briefedPrompt } from "../../admission/dependencies/briefing.ts";
import { joinWork } from "../../admission/dependencies/join-work.ts";
import { requireProgram } from "../../admission/planning/plan-work.ts";
import type { Runtimes } from "../../admission/runtimes.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { requireDirectory } from "../../repos/require-directory.ts";
import { type GitRun, hasBranch } from "../../repos/workspaces/git-run.ts";
import { openWorkspace } from "../../repos/workspaces/open-workspace.ts";
import { changeIdOf } from "../../runs/derived.ts";
import type { RunReader } from "../../runs/output/run-reader.ts";
import { attemptOf } from "../../runs/places.ts";
import type { RunRecord } from "../../runs/record.ts";
import { runVariables } from "../../runs/variables.ts";
import { withAttemptSecrets } from "../../secrets/attempt-secrets.ts";
import { loginFilesOf } from "../../secrets/known-secrets.ts";
import type { Budgets } from "../../spend/budgets.ts";
import { digestFor } from "../digest/digest.ts";
import { planGateway } from "../gateway/plan-gateway.ts";
import type { PackageManagers } from "../network/package-managers/package-managers.ts";
import { findUserNetwork } from "../network/user-network.ts";
import { prepareSandbox } from "../sandbox/prepare.ts";
import { recoverWorkspace } from "./recover-workspace.ts";
import { checkTaskOf, taskOf, workOf } from "./task.ts";

interface PrepareOptions {
  delivery: ChangeServices;
  budgets: Budgets;
  caps: Caps;
  runTokens: { variablesFor(runId: string, env: Environment): Environment };
  runtimes: Runtimes;
  packageManagers: PackageManagers;
  reader: RunReader;
  settings: Settings;
  runner: string[];
}

/** Makes the workspace and the launch files. What was checked at dispatch is checked again: the run may have waited. */
export async function prepareAttempt(
  { delivery, budgets, caps, runTokens, runtimes, packageManagers, reader, settings, runner }: PrepareOptions,
  record: RunRecord,
): Promise<void> {
  const { dataDir, environments } = delivery;
  const { takenOver } = record.internal;
  if (takenOver) environments.switchToFallback(record.id, takenOver.fallback);
  const saved = environments.read(record.id);
  if (!saved) throw badInput("its saved environment is gone", "dispatch it again");

  const workspace = hasBranch(record) ? await ensureWorkspace(delivery, record, saved) : null;
  const cwd = workspace ? path.join(workspace.dir, record.internal.subdirectory) : record.cwd;
  if (!(record.sandboxed && workspace)) requireDirectory(cwd, { cwd: null });
  const runtime = runtimes.of(record);
  const userNetwork = record.sandboxed
    ? await findUserNetwork(delivery, packageManagers, record, runtime, saved)
    : null;
  const boxed = userNetwork
    ? await prepareSandbox(delivery, record, saved, workspace?.dir ?? null, userNetwork)
    : null;
  const own = boxed?.env ?? without(workspace?.env ?? saved, record.internal.withheld ?? []);
  const env = { ...own, ...runTokens.variablesFor(record.id, own), ...runVariables(record) };
  const command = record.internal.delivery?.setup;
  const setup = workspace && command ? { command, cwd: workspace.dir } : undefined;
  // The set-up command may be what makes the program.
  if (!setup && !boxed) requireProgram(record.internal.binary ?? record.command?.[0] ?? "", env, cwd);

  const attempt = attemptOf(dataDir, record);
  fs.mkdirSync(attempt.folder.dir, { recursive: true });
  if (record.name !== null) writeLabel(attempt.folder.run, { id: record.id, name: record.name });
  if (record.attempt > 1) await caps.revise(record.id);
  // The record has learnt meanwhile which files were copied, and whether a power cut has cost it work.
  const current = delivery.fleet.get(record.id) ?? record;
  const check = workspace ? checkTaskOf(current, workspace.dir, settings) : undefined;
  const prompt = await briefedPrompt(delivery.fleet, current);
  const daemon = delivery.repositories.accessOf(undefined).env;
  const isCapped = record.max_usd !== null || Boolean(budgets.allowanceFor(record));
  const order = { run: current, settings, caller: saved, env, cwd, userNetwork, runner, isCapped };
  const fronted = await planGateway({ ...order, access: boxed?.access ?? null });
  const withSecrets = await withAttemptSecrets(delivery, current, fronted.env, [daemon]);
  if (record.command === null) budgets.share();
  const digest = await digestFor(delivery, reader, current);
  const task = {
    ...taskOf(record, cwd, budgets, settings),
    work: workOf({ ...record, prompt }, digest, settings, dataDir),
    budgetsFile: runtime.isRemote ? undefined : dataDir.budgets,
    setup,
    check,
    loginFiles: boxed ? undefined : loginFilesOf(record, env),
    sandbox: boxed?.sandbox,
    gateway: fronted.gateway,
  };
  await runtime.prepare(attempt, task, withSecrets);
}

/** Gives the run's folder, and the variables that its git needs there. */
async function ensureWorkspace(
  delivery: ChangeServices,
  run: GitRun,
  env: Environment,
): Promise<{ dir: string; env: Environment }> {
  const { umask, subdirectory } = run.internal;
  const sound =
    run.git.workspace === null
      ? await joinWork(delivery, run, { env, umask })
      : await recoverWorkspace(delivery, run, { env, umask });
  const { git } =
    sound.git.workspace === null
      ? await openWorkspace(delivery, sound, await delivery.changes.of(sound), { env, umask })
      : sound;
  // A run that follows a remote has its base only once it has left the queue.
  await delivery.changes.update(changeIdOf(git), ({ head, from }) =>
    head === null && from !== git.base ? { from: git.base } : null,
  );
  const dir = requireDirectory(git.workspace ?? "", { cwd: null });
  // A sandbox has its identity in its own config, and the host must not look into that.
  if (run.sandboxed) return { dir, env };
  // An earlier attempt may have removed the subdirectory.
  fs.mkdirSync(path.join(dir, subdirectory), { recursive: true });
  return { dir, env: { ...without(env, GIT_LOCATION), ...(await identityEnv(dir, { env })) } };
}

// A caller inside a git hook has these set, and they would aim the run's git at the user's own checkout.
const GIT_LOCATION = ["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"];

function without(env: Environment, names: string[]): Environment {
  return Object.fromEntries(Object.entries(env).filter(([name]) => !names.includes(name)));
}
