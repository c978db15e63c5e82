import type fs from "node:fs";
import { type RawPath, readIfPresent, replaceDurably, statsIn } from "@warden/files";
import { latestAttempt } from "../latest-attempt.ts";
import { type AttemptFolder, attemptFolder, type RunFolder } from "../paths.ts";
import { readSetupFiles } from "./setup-files.ts";

/** Something that git ignores, and that was not copied out of a pod. Its paths are from the top of the workspace. */
export interface LeftInPod {
  file: RawPath;
  top: RawPath;
  /** Null for a folder of dependencies or caches. Otherwise it is a file for which the limit had no room. */
  size: number | null;
}

export function writeLeftInPod(attempt: AttemptFolder, left: LeftInPod[]): Promise<void> {
  return replaceDurably(attempt.leftInPod, JSON.stringify(left));
}

/**
 * What the work itself wrote among those that the last copy left. Their contents are not here to compare, so one that
 * the set-up command made counts as unchanged, and so does a copy from the checkout that has its first size.
 */
export function findLeftInPod(
  run: RunFolder,
  workspace: string,
  isCopy: (file: RawPath, stats: fs.Stats) => boolean,
): LeftInPod[] {
  const left = readLatest(run);
  if (left.length === 0) return [];
  const [ofSetup, statsOf] = [readSetupFiles(run), statsIn(workspace)];
  return left.filter(({ file, size }) => {
    const here = statsOf(file);
    const isAsCopied = here !== undefined && isCopy(file, here) && (size === null || size === here.size);
    return !isAsCopied && !ofSetup.has(file);
  });
}

function readLatest(run: RunFolder): LeftInPod[] {
  for (let number = latestAttempt(run) ?? 0; number > 0; number--) {
    const text = readIfPresent(attemptFolder(run, number).leftInPod);
    if (text !== null) return JSON.parse(text);
  }
  return [];
}
