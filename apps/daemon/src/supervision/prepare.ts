import fs from "node:fs";
import path from "node:path";
import { createWorkspace, identityEnv } from "@warden/git";
import { type Environment, WardenError } from "@warden/protocol";
import type { DataDir } from "@warden/protocol/data-dir";
import type { Settings } from "@warden/protocol/settings";
import { type Task, writeLabel } from "@warden/run-folder";
import type { Runtime } from "@warden/runtimes";
import { requireDirectory } from "../dispatch/plan-place.ts";
import { requireProgram } from "../dispatch/plan-work.ts";
import type { SavedEnvironments } from "../dispatch/saved-environments.ts";
import type { Fleet } from "../fleet/fleet.ts";
import { attemptOf, workspaceOf } from "../fleet/places.ts";
import type { RunRecord } from "../fleet/record.ts";
import { amend } from "../fleet/transitions.ts";
import type { Budgets } from "../spend/budgets.ts";

export interface PrepareParts {
  budgets: Budgets;
  dataDir: DataDir;
  fleet: Fleet;
  runtime: Runtime;
  environments: SavedEnvironments;
  settings: Settings;
}

/** Makes the workspace and the launch files. What was checked at dispatch is checked again: the run may have waited. */
export async function prepareAttempt(parts: PrepareParts, record: RunRecord): Promise<void> {
  const { dataDir, runtime, environments } = parts;
  const saved = environments.read(record.id);
  if (!saved) throw new WardenError("bad_input", "its saved environment is gone", "dispatch it again");

  const workspace = await ensureWorkspace(parts, record, saved);
  const cwd = workspace === null ? record.cwd : path.join(workspace, record.internal.subdirectory);
  // The caller's folder may hold nothing that git tracks.
  if (workspace !== null) fs.mkdirSync(cwd, { recursive: true });
  requireDirectory(cwd, { cwd: null });
  const identity = workspace === null ? {} : await identityEnv(workspace, { env: saved });
  const env = { ...withoutGitLocation(saved, workspace), ...identity, WARDEN_RUN_ID: record.id };
  requireProgram(record.internal.binary ?? record.command?.[0] ?? "", env, cwd);

  const attempt = attemptOf(dataDir, record);
  fs.mkdirSync(attempt.folder.dir, { recursive: true });
  writeLabel(attempt.folder.run, { id: record.id, name: record.name });
  runtime.prepare(attempt, taskOf(record, cwd, parts), env);
}

async function ensureWorkspace(
  parts: PrepareParts,
  { id, git }: RunRecord,
  env: Environment,
): Promise<string | null> {
  if (!git) return null;
  if (git.workspace !== null) return requireDirectory(git.workspace, { cwd: null });
  const workspace = workspaceOf(parts.dataDir, id);
  await createWorkspace({ ...git, workspace, env });
  // Stored before any launch: making it a second time would wipe the run's work.
  await parts.fleet.update(id, (current) => amend(current, { git: { ...git, workspace } }));
  return workspace;
}

// A caller inside a git hook has these set, and they would aim the run's git at the user's own checkout.
const GIT_LOCATION = new Set(["GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX"]);

function withoutGitLocation(env: Environment, workspace: string | null): Environment {
  return workspace === null
    ? env
    : Object.fromEntries(Object.entries(env).filter(([name]) => !GIT_LOCATION.has(name)));
}

function taskOf(record: RunRecord, cwd: string, { settings, budgets }: PrepareParts): Omit<Task, "mark"> {
  const { timeout_ms, max_usd, internal } = record;
  const spentUsd = internal.earlier.costUsd ?? 0;
  const limits = {
    timeoutMs: timeout_ms === null ? null : Math.max(0, timeout_ms - internal.earlier.ms),
    maxUsd: max_usd === null ? null : Math.max(0, max_usd - spentUsd),
    ceiling: budgets.ceilingFor(record),
  };
  return {
    cwd,
    umask: internal.umask,
    limits,
    spentUsd,
    interactive: record.interactive,
    work: workOf(record, settings),
  };
}

function workOf(record: RunRecord, settings: Settings): Task["work"] {
  if (record.command) return { kind: "command", argv: record.command };
  return {
    kind: "agent",
    harness: record.harness,
    binary: record.internal.binary ?? record.harness,
    prompt: record.prompt ?? "",
    model: record.model,
    instructions: record.internal.instructions ?? null,
    prices: settings.prices,
    stallMs: settings.stall_timeout,
    permissions: record.permissions ?? "ask",
    allow: record.allow,
    resumeSession: record.session_id,
    isFollowUp: record.session_id !== null && !record.internal.hasConversed,
  };
}
