import fs from "node:fs";
import { removeWorkspace, saveWork } from "@warden/git";
import {
  abridge,
  type Environment,
  isWardenError,
  plainLine,
  type RunGit,
  toWardenError,
} from "@warden/protocol";
import type { DataDir } from "@warden/protocol/data-dir";
import { attemptFolder, removeSecrets, runFolder, syncOutput } from "@warden/run-folder";
import type { SavedEnvironments } from "../dispatch/saved-environments.ts";
import { workspaceOf } from "../fleet/places.ts";
import type { Ending, RunRecord } from "../fleet/record.ts";
import { enter } from "../fleet/transitions.ts";

export interface FinishParts {
  dataDir: DataDir;
  environments: SavedEnvironments;
  /** For git, when the run's own is gone already. */
  daemonEnv: Environment;
}

const SUBJECT_LENGTH = 72;
const BODY_LENGTH = 4000;

/** Saves the run's work, clears away the rest, and gives the closed record. Every step can be repeated. */
export async function finishRun(parts: FinishParts, record: RunRecord, ending: Ending): Promise<RunRecord> {
  const { dataDir, environments } = parts;
  const git = record.git && (await deliver(parts, record, record.git));

  const folder = runFolder(dataDir.runs, record.id);
  await syncOutput(folder);
  for (let number = 1; number <= record.attempt; number++) removeSecrets(attemptFolder(folder, number));
  await environments.remove(record.id);

  const undelivered = { state: "failed", reason: "delivery_failed", detail: git?.error ?? null } as const;
  const { state, reason, detail } = git?.error && ending.state === "succeeded" ? undelivered : ending;
  const cause = { time: new Date().toISOString(), actor: ending.actor };
  const internal = { ending: null, process: null, bootId: null };
  return enter(record, state, cause, { reason, detail, git, ended_at: ending.at, internal });
}

async function deliver(parts: FinishParts, record: RunRecord, git: RunGit): Promise<RunGit> {
  const env = parts.environments.read(record.id) ?? parts.daemonEnv;
  const workspace = workspaceOf(parts.dataDir, record.id);
  const place = { ...git, workspace, env };
  let saved = git;
  try {
    if (git.workspace !== null)
      saved = { ...git, ...(await saveWork({ ...place, message: commitMessage(record) })) };
  } catch (error) {
    // There may be room soon, and until then the work is safe where it is.
    if (isWardenError(error, "disk_full")) throw error;
    const { message, nextStep } = toWardenError(error);
    const kept = fs.existsSync(workspace) ? workspace : null;
    const where = kept ? `; the work is kept in ${kept}` : "";
    return { ...git, workspace: kept, error: `${message}${where}; ${nextStep}` };
  }
  // The work is on its branch. A folder that will not go is no reason to hold the run open, and stays on its record.
  await removeWorkspace(place).catch(() => {});
  return { ...saved, workspace: fs.existsSync(workspace) ? workspace : null };
}

function commitMessage({ id, name, prompt, command }: RunRecord): string {
  const task = (prompt ?? command?.join(" ") ?? "").trim();
  const subject = abridge(plainLine(name ?? task.split("\n", 1)[0] ?? ""), SUBJECT_LENGTH) || `Run ${id}`;
  const body = subject === task ? [] : [abridge(task, BODY_LENGTH)];
  return [subject, ...body, `Warden-Run: ${id}`].join("\n\n");
}
