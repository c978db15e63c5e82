import { type RawPath, statsIn } from "@warden/files";
import { type Git, nulSeparated, rawly, run } from "../command/git.ts";
import { readStatus } from "./status.ts";

export interface EmptyFile {
  file: RawPath;
  mtimeMs: number;
}

/**
 * After a power cut, a file that had not reached the disk is empty. This gives each tracked one the content that the index
 * has for it, and lists those and the new files that are empty. It must come before all else, since one may be `.gitignore`.
 */
export async function mendEmptyFiles(git: Git): Promise<EmptyFile[]> {
  const statsOf = statsIn(git.dir);
  const emptyOf = (files: RawPath[]): EmptyFile[] =>
    files.flatMap((file) => {
      const stats = statsOf(file);
      return stats?.isFile() && stats.size === 0 ? { file, mtimeMs: stats.mtimeMs } : [];
    });
  const { changes } = await readStatus(git, "all");
  const tracked = emptyOf(
    changes.filter(({ isEdited, mode }) => isEdited && mode.startsWith("100")).map(({ file }) => file),
  );
  if (tracked.length > 0)
    await run(
      rawly(git),
      ["checkout-index", "--force", "-z", "--stdin"],
      nulSeparated(tracked.map(({ file }) => file)),
    );
  return [...tracked, ...emptyOf((await readStatus(git, "all")).untracked)];
}
