import { existsSync, statSync, writeSync } from "node:fs";
import fs, { type FileHandle } from "node:fs/promises";
import path from "node:path";
import type { Level } from "level";

/** A key's new value; undefined deletes it. */
export type IndexWrites = Map<string, string | undefined>;

/** The steps on which durability rests. Tests wrap them to make one fail, or to cut the power. */
export interface Disk {
  write(file: FileHandle, bytes: Buffer, offset: number): Promise<void>;
  sync(file: FileHandle): Promise<void>;
  syncFolder(folder: string): Promise<void>;
  writeIndex(level: Level, writes: IndexWrites, options: { sync: boolean }): Promise<void>;
}

export const realDisk: Disk = {
  // It only fills the page cache, which takes less than handing it to another thread.
  async write(file: FileHandle, bytes: Buffer, offset: number): Promise<void> {
    for (let done = 0; done < bytes.length; ) {
      done += writeSync(file.fd, bytes, done, bytes.length - done, offset + done);
    }
  },
  sync: (file: FileHandle): Promise<void> => file.datasync(),
  syncFolder: (folder: string): Promise<void> => withFile(folder, "r", (handle) => handle.sync()),
  writeIndex(level: Level, writes: IndexWrites, options: { sync: boolean }): Promise<void> {
    const batch = level.batch();
    for (const [key, value] of writes) {
      if (value === undefined) batch.del(key);
      else batch.put(key, value);
    }
    return batch.write(options);
  },
};

/** After a crash the file has its old content or the new, and `FILE.tmp` may be left. */
export async function replaceFile(disk: Disk, file: string, text: string): Promise<void> {
  await writeSynced(disk, `${file}.tmp`, Buffer.from(text));
  await fs.rename(`${file}.tmp`, file);
  await disk.syncFolder(path.dirname(file));
}

export function writeSynced(disk: Disk, file: string, bytes: Buffer): Promise<void> {
  return withFile(file, "w", async (handle) => {
    await disk.write(handle, bytes, 0);
    await disk.sync(handle);
  });
}

export async function withFile(
  file: string,
  flags: string,
  use: (handle: FileHandle) => Promise<void>,
): Promise<void> {
  const handle = await fs.open(file, flags, 0o600);
  try {
    await use(handle);
  } finally {
    await handle.close();
  }
}

/** Unlike `Promise.all`, it fails only once nothing is at work on the files any more. */
export async function allOrFirstError(tasks: Promise<unknown>[]): Promise<void> {
  for (const result of await Promise.allSettled(tasks)) if (result.status === "rejected") throw result.reason;
}

export function isFolder(target: string): boolean {
  return existsSync(target) && statSync(target).isDirectory();
}
