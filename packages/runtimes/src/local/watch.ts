import fs from "node:fs";
import path from "node:path";
import type { AttemptFolder } from "@warden/run-folder";

// Work that is over by then has its start and its end stored in one commit.
const START_DELAY_MS = 50;

/** Tells of changes to the files that supervision reads. Gives the way to stop, or null if it cannot watch. */
export function watchAttempt(folder: AttemptFolder, onChange: () => void): (() => void) | null {
  const claim = path.basename(folder.claim);
  const exit = path.basename(folder.exit);
  const telling = new Set([folder.exit, folder.status, folder.report].map((file) => path.basename(file)));
  let timer: NodeJS.Timeout | undefined;
  try {
    const watcher = fs.watch(folder.dir, (kind, name) => {
      // Linux tells of the empty file first, and a look at that would find the script alive.
      if (name === exit && kind === "rename" && process.platform === "linux") return;
      if (name === null || telling.has(name)) return onChange();
      if (name !== claim) return;
      clearTimeout(timer);
      timer = setTimeout(onChange, START_DELAY_MS);
    });
    watcher.on("error", onChange);
    return () => {
      clearTimeout(timer);
      watcher.close();
    };
  } catch {
    // No folder yet, or no watches left on this machine. The scan looks at the run instead.
    return null;
  }
}
