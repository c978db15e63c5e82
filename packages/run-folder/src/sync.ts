import fs from "node:fs";
import path from "node:path";
import { promisify } from "node:util";
import type { AttemptFolder } from "./paths.ts";

const fsync = promisify(fs.fsync);

/**
 * Puts all that a reader needs of an attempt on the disk, with the names that lead to it. The syncs go out together,
 * so that a journalling filesystem can serve them with one commit.
 */
export async function syncAttempt({ run, dir, report, harnessStream }: AttemptFolder): Promise<void> {
  if (!fs.existsSync(run.dir)) return;
  const ofRun = [run.output, run.terminal, run.events].filter(hasContent);
  const ofRunner = [report, harnessStream].filter(hasContent);
  const folders = [path.dirname(run.dir), run.dir, ...(ofRunner.length > 0 ? [dir] : [])];
  await Promise.all([...ofRun, ...ofRunner, ...folders].map(sync));
}

function hasContent(file: string): boolean {
  return (fs.statSync(file, { throwIfNoEntry: false })?.size ?? 0) > 0;
}

// Every run pays for this, and a trip through the thread pool costs more than an open or a close does.
async function sync(target: string): Promise<void> {
  const fd = fs.openSync(target, "r");
  try {
    await fsync(fd);
  } finally {
    fs.closeSync(fd);
  }
}
