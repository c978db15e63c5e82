import fs from "node:fs";
import path from "node:path";

/**
 * Calls `onChange` when one of these files of `dir` changes, and returns the way to stop. A user has only so many
 * watchers (128 by default on Linux), so the caller must also poll: with none to be had, this gives null.
 */
export function watchFiles(dir: string, files: string[], onChange: () => void): (() => void) | null {
  const names = new Set(files.map((file) => path.basename(file)));
  try {
    const watcher = fs.watch(dir, (_, name) => names.has(name ?? "") && onChange()).on("error", () => {});
    return () => watcher.close();
  } catch {
    return null;
  }
}
