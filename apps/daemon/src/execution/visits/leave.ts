import fs from "node:fs";
import { DAY_MS } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { removeFolder, removeIfPresent } from "@warden/files";
import { gatherWorktrees, removeWorkspace } from "@warden/git";
import { findProcess, type ProcessTable } from "@warden/processes";
import { isClosed } from "@warden/protocol";
import { INSIDE, readVisitProcesses, removeSecrets, visitMarkOf } from "@warden/run-folder";
import type { ChangeServices } from "../../changes/services.ts";
import { hasBranch } from "../../repos/workspaces/git-run.ts";
import { heldHomeOf } from "../../runs/places.ts";
import type { RunRecord } from "../../runs/record.ts";
import { amend } from "../../runs/transitions.ts";
import { workspaceAt } from "./make-workspace.ts";
import { asAttempt, directoryOf, folderOf, type Place, storePlace, type Visit } from "./place.ts";
import type { VisitServices } from "./prepare-visit.ts";
import { type Saved, savePlace } from "./save-place.ts";

const START_PATIENCE_MS = 60_000;
/** An editor may have returned at once, and still be open when the terminal that started it is closed. */
const EDITOR_PATIENCE_MS = DAY_MS;

/** `isEnding` is its caller's word for it, which counts only once its processes are gone. */
export async function isOver(
  dataDir: DataDir,
  table: ProcessTable,
  place: Place,
  visit: Visit,
  isEnding: boolean,
): Promise<boolean> {
  const processes = readVisitProcesses(asAttempt(dataDir, place, visit).folder);
  for (const each of processes ?? []) if (await findProcess(table, each)) return false;
  const patienceMs = processes === null ? START_PATIENCE_MS : visit.isEditor ? EDITOR_PATIENCE_MS : 0;
  return isEnding || patienceMs === 0 || Date.now() - visit.since >= patienceMs;
}

/** Ends what is left of a visit's sandbox, and takes the visit out of its place. */
export async function clearAway(
  { delivery, runtimes }: VisitServices,
  place: Place,
  run: RunRecord,
  visit: Visit,
): Promise<void> {
  const attempt = asAttempt(delivery.dataDir, place, visit);
  const runtime = runtimes.of(run);
  if (run.sandboxed && !runtime.isRemote && !visit.isEditor) {
    await runtime.stop(attempt, { actor: null, graceMs: 0 });
    // A look at an attempt that is gone removes its cgroup.
    await runtime.observe(attempt);
  }
  await removeFolder(attempt.folder.scratch);
  removeSecrets(attempt.folder);
  place.visits = place.visits.filter((each) => each !== visit);
  place.leftAt = Date.now();
  await storePlace(delivery.dataDir, place);
}

/** Saves a place that no one is left in, and removes it unless a run must end first. Each step can be repeated. */
export async function closePlace(
  services: ChangeServices,
  place: Place,
): Promise<{ isGone: boolean; saved?: Saved }> {
  const { dataDir, fleet } = services;
  const dir = directoryOf(dataDir, place);
  const run = fleet.get(place.runId) ?? (await fleet.find(place.runId));
  if (!run || (!place.made && run.state === "finishing")) return { isGone: false };
  // A run's own workspace that has not been saved yet is saved with the run, or by `deliver`.
  const isOwnSaved = isClosed(run.state) && run.git?.head && run.git.workspace !== null;
  const before = place.made ? place.made.start : isOwnSaved ? run.internal.delivery?.saved?.head : null;

  const home = place.made ? folderOf(dataDir, place).home : heldHomeOf(dir);
  if (run.sandboxed) await gatherWorktrees(dir, { path: home, seenAt: INSIDE.home });

  let saved: Saved | undefined;
  if (hasBranch(run) && before && !place.isSaved && fs.existsSync(dir)) {
    saved = await savePlace(services, place, run, before);
    if (saved.waitsFor) return { isGone: false, saved };
    // A workspace that is half removed must not be taken for one whose files a person has deleted.
    place.isSaved = true;
    await storePlace(dataDir, place);
  }
  if (hasBranch(run) && (place.made || before)) await removeWorkspace(workspaceAt(services, place, run));
  if (!place.made) removeIfPresent(visitMarkOf(dir));
  if (!place.made && before)
    await fleet.amendClosed(run.id, (each) =>
      amend(each, { git: each.git && { ...each.git, workspace: null } }),
    );
  for (const folder of [heldHomeOf(dir), folderOf(dataDir, place).dir]) await removeFolder(folder);
  return { isGone: true, saved };
}
