import fs from "node:fs";
import path from "node:path";
import { syncPath } from "@warden/files";
import type { AttemptFolder } from "./paths.ts";

/**
 * Puts all that a reader needs of an attempt on the disk, with the names that lead to it. The syncs go out together,
 * so that a journalling filesystem can serve them with one commit.
 */
export async function syncAttempt({ run, dir, report, harnessStream }: AttemptFolder): Promise<void> {
  const ofRun = [run.output, run.terminal, run.events].filter(hasContent);
  const ofRunner = [report, harnessStream].filter(hasContent);
  const folders = [path.dirname(run.dir), run.dir, ...(ofRunner.length > 0 ? [dir] : [])];
  await Promise.all([...ofRun, ...ofRunner, ...folders].map(syncPath));
}

function hasContent(file: string): boolean {
  return (fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) > 0;
}
