import { execFile } from "node:child_process";
import fs from "node:fs";
import {
  below,
  fileIn,
  grantAccess,
  isDependencyFolder,
  parentsOf,
  type RawPath,
  textOf,
  walkFolders,
} from "@warden/files";
import { chooseFitting, type Sized } from "@warden/run-folder/fitting";
import type { Ignored } from "../tree/tree.ts";

/** By path. The value is undefined for what is only passed over this time. */
export type Skipped = Map<RawPath, Ignored | undefined>;

const STATUS = ["status", "--porcelain", "-z", "--no-renames", "--ignored=matching", "--untracked-files=all"];
const MAX_STATUS_BYTES = 256 * 1024 * 1024;

/**
 * Finds what need not travel of the checkouts below `root`: the ignored files that the run could not keep anyway. They
 * would hold up the copy of its work, for which an eviction leaves only a minute.
 */
export async function findUnkept(root: string, checkouts: RawPath[]): Promise<Skipped> {
  const skipped: Skipped = new Map();
  const files: Sized[] = [];

  async function survey(top: RawPath): Promise<void> {
    const note = (file: RawPath): void => {
      const stats = fs.lstatSync(fileIn(root, file), { throwIfNoEntry: false });
      if (stats?.isFile()) files.push({ file, top, size: stats.size });
    };
    if (!fs.lstatSync(fileIn(root, top)).isDirectory()) return note(top);
    await walkFolders(root, top, (folder, entries) => {
      // A worktree in an ignored folder has work, and rules of its own.
      if (checkouts.includes(folder) || entries.length === 0) return false;
      if (
        checkouts.some((each) => parentsOf(each).includes(folder)) ||
        !isDependencyFolder(folder, entries)
      ) {
        for (const entry of entries)
          if (entry.isFile() && entry.name !== ".git") note(below(folder, entry.name));
        return true;
      }
      skipped.set(folder, { top, size: null });
      return false;
    });
  }

  for (const checkout of checkouts) {
    for (const ignored of await findIgnored(`${root}/${textOf(checkout)}`)) {
      const top = below(checkout, ignored);
      await survey(top)
        .catch(async (error: NodeJS.ErrnoException) => {
          if (error.code !== "EACCES") throw error;
          await grantAccess(`${root}/${textOf(top)}`);
          await survey(top);
        })
        // It is being changed, which cannot happen during the last copy.
        .catch(() => skipped.set(top, undefined));
    }
  }
  for (const { file, top, size } of chooseFitting(files).rest) skipped.set(file, { top, size });
  return skipped;
}

/** If git cannot tell, nothing counts as ignored, and so everything travels. */
function findIgnored(cwd: string): Promise<RawPath[]> {
  const args = ["--no-optional-locks", "-c", "core.fsmonitor=false", ...STATUS, "--ignore-submodules"];
  const options = { cwd, encoding: "latin1", maxBuffer: MAX_STATUS_BYTES } as const;
  return new Promise((resolve) =>
    execFile("git", args, options, (error, output) => {
      const ignored = error ? [] : output.split("\0").filter((line) => line.startsWith("!! "));
      resolve(ignored.map((line) => line.slice(3).replace(/\/$/, "")));
    }),
  );
}
