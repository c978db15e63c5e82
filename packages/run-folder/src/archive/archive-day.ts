import fs from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { WardenError } from "@warden/base";
import { latestAttempt } from "../latest-attempt.ts";
import { removeSecrets } from "../launch-files.ts";
import { attemptFolder, runFolder } from "../paths.ts";
import { ARCHIVED_SUFFIX, bundleOf, type Tiers } from "./bundles.ts";
import { folderMembers } from "./folder-members.ts";
import type { Member } from "./tar.ts";
import { writeBundle } from "./write-bundle.ts";

export interface DayToArchive {
  day: string;
  /** Closed runs that ended on that day, and still have a folder. */
  ids: string[];
  compress: boolean;
  signal: AbortSignal;
  /** Completes a run's folder before it is read. */
  prepare(id: string): Promise<void>;
  /** That run keeps its folder, and the others go on. */
  onSkip(id: string, error: unknown): void;
}

/** Moves the folders into the day's bundle. Null if there was nothing to write. */
export async function archiveDay(
  tiers: Tiers,
  job: DayToArchive,
): Promise<{ file: string; runs: number } | null> {
  const { day, ids, signal, prepare, onSkip } = job;
  const folders = new Map<string, Member[]>();
  for (const id of ids) {
    signal.throwIfAborted();
    try {
      await prepare(id);
      const folder = runFolder(tiers.runs, id);
      for (let number = latestAttempt(folder) ?? 0; number > 0; number--)
        removeSecrets(attemptFolder(folder, number));
      folders.set(id, await folderMembers(tiers.runs, id));
    } catch (error) {
      onSkip(id, error);
    }
  }
  if (ids.length > 0 && folders.size === 0) return null;

  const file = await writeBundle(bundleOf(tiers, day), [...folders.values()].flat(), job);
  let runs = 0;
  for (const [id, members] of folders) {
    signal.throwIfAborted();
    try {
      await removeFolder(tiers, id, members);
      runs++;
    } catch (error) {
      onSkip(id, error);
    }
  }
  return { file, runs };
}

async function removeFolder({ runs }: Tiers, id: string, bundled: Member[]): Promise<void> {
  const headers = (members: Member[]): Member["header"][] => members.map(({ header }) => header);
  const { dir } = runFolder(runs, id);
  if (!isDeepStrictEqual(headers(await folderMembers(runs, id)), headers(bundled))) {
    throw new WardenError(
      "conflict",
      `${dir} changed while it was bundled`,
      "end what still writes there (`warden rescue reap`), then run `warden archive`",
    );
  }
  // Not on another thread: whoever has just seen the folder may write to it in the same turn.
  fs.renameSync(dir, dir + ARCHIVED_SUFFIX);
  await fs.promises.rm(dir + ARCHIVED_SUFFIX, { recursive: true, force: true });
}
