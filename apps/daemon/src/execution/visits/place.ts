import fs from "node:fs";
import path from "node:path";
import { parseJson } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { namesIn, PRIVATE_FOLDER, readIfPresent, replaceDurably } from "@warden/files";
import type { Environment } from "@warden/protocol";
import { attemptFolder, type RunFolder, runFolder } from "@warden/run-folder";
import type { Attempt } from "@warden/runtimes";
import { workspaceOf } from "../../runs/places.ts";

/**
 * A workspace that people are in. It is stored from before the first visit until what they changed is saved. It has a folder
 * like a run's, in which each visit is an attempt, so that a runtime encloses a visit as it does any work.
 */
export interface Place {
  /** It has the form of a run's. */
  id: string;
  /** The run whose sandbox and settings it has. */
  runId: string;
  /** Null if it is that run's own workspace. */
  made: Made | null;
  port: number | undefined;
  /** With which the host saves it. The variables may be secret, so a place is not in the store. */
  access: { env: Environment; umask: number };
  visits: Visit[];
  /** How many visits it has had. */
  count: number;
  /** When the last one ended. It dates the commit, so that a repeated save makes the same one. */
  leftAt?: number;
  /** Only the clearing away is left. */
  isSaved?: true;
}

/** A workspace that was made for visits, on the branch of a closed run. */
export interface Made {
  /** The commit that is checked out. Null until the workspace is whole. */
  start: string | null;
  copied: string[];
  /** It has a sandbox's work, and is for an editor on the host. So no sandbox may enter it. */
  isForHost: boolean;
}

export interface Visit {
  number: number;
  isEditor: boolean;
  /** In milliseconds since 1970. */
  since: number;
}

export function loadPlaces(dataDir: DataDir): Place[] {
  return namesIn(dataDir.visits).flatMap((id) => {
    const text = readIfPresent(fileOf(dataDir, id));
    // No visit begins before its place is stored, so a folder without one holds nothing.
    if (text === null) fs.rmSync(path.join(dataDir.visits, id), { recursive: true, force: true });
    return (parseJson(text ?? "") as Place | undefined) ?? [];
  });
}

export async function storePlace(dataDir: DataDir, place: Place): Promise<void> {
  fs.mkdirSync(folderOf(dataDir, place).dir, { recursive: true, mode: PRIVATE_FOLDER });
  await replaceDurably(fileOf(dataDir, place.id), JSON.stringify(place));
}

/** In a run's own workspace, a sandbox has that run's home too, with whatever its set-up command installed. */
export function folderOf(dataDir: DataDir, { id, runId, made }: Place): RunFolder {
  const own = runFolder(dataDir.visits, id);
  return made ? own : { ...own, home: runFolder(dataDir.runs, runId).home };
}

export function workspaceIdOf({ id, runId, made }: Place): string {
  return made ? id : runId;
}

export function directoryOf(dataDir: DataDir, place: Place): string {
  return workspaceOf(dataDir, workspaceIdOf(place));
}

export function asAttempt(dataDir: DataDir, place: Place, { number }: Pick<Visit, "number">): Attempt {
  const folder = attemptFolder(folderOf(dataDir, place), number);
  return { runId: place.id, folder, bootId: null, process: null };
}

function fileOf(dataDir: DataDir, id: string): string {
  return path.join(dataDir.visits, id, "place.json");
}
