import { createHash } from "node:crypto";
import fs from "node:fs";
import { type Entry, fileAt, HASH } from "./tree.ts";

export type KnownHashes = Map<string, { stamp: string; size: number; hash: string }>;

// A file's times are coarse, so one that changed just now may change again and show no sign of it.
const SETTLED_MS = 2000;
// Most files are small, and a stream costs many times what reading one does.
const SMALL_BYTES = 64 * 1024;

/** Follows no link, and leaves out sockets, pipes and whatever goes away meanwhile. */
export async function listFolder(root: string, skipped: Set<string>, known: KnownHashes): Promise<Entry[]> {
  const entries: Entry[] = [];

  async function walk(folder: string): Promise<void> {
    const names = await fs.promises.readdir(fileAt(root, folder), "latin1");
    // Git writes an object before the ref that names it, so this order never gives a ref without its objects.
    names.sort((a, b) => Number(a === "objects") - Number(b === "objects"));
    for (const name of names) await visit(folder === "" ? name : `${folder}/${name}`).catch(unlessGone);
  }

  async function visit(path: string): Promise<void> {
    if (skipped.has(path)) return void entries.push({ kind: "skipped", path });
    const file = fileAt(root, path);
    const stats = await fs.promises.lstat(file);
    if (stats.isSymbolicLink()) {
      return void entries.push({ kind: "link", path, target: await fs.promises.readlink(file, "latin1") });
    }
    if (!stats.isFile() && !stats.isDirectory()) return;
    // Work that its maker has made unreadable is still work.
    const needed = stats.isFile() ? 0o400 : 0o500;
    if ((stats.mode & needed) !== needed) await fs.promises.chmod(file, stats.mode | needed);
    if (stats.isDirectory()) {
      entries.push({ kind: "folder", path });
      return walk(path);
    }
    const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
    const earlier = known.get(path);
    const isSettled = Date.now() - stats.ctimeMs > SETTLED_MS;
    const { size, hash } = earlier?.stamp === stamp ? earlier : await digest(file, stats.size);
    if (isSettled) known.set(path, { stamp, size, hash });
    entries.push({ kind: "file", path, mode: stats.mode & 0o777, size, hash });
  }

  await walk("").catch(unlessGone);
  return entries;
}

async function digest(file: Buffer, expectedSize: number): Promise<{ size: number; hash: string }> {
  const hash = createHash(HASH);
  if (expectedSize <= SMALL_BYTES) {
    const bytes = fs.readFileSync(file);
    return { size: bytes.length, hash: hash.update(bytes).digest("base64") };
  }
  const stream = fs.createReadStream(file);
  for await (const chunk of stream) hash.update(chunk);
  return { size: stream.bytesRead, hash: hash.digest("base64") };
}

export function unlessGone(error: NodeJS.ErrnoException): void {
  if (error.code !== "ENOENT" && error.code !== "ENOTDIR") throw error;
}
