import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import type { DataDir } from "@warden/base/data-dir";
import { isFolder } from "@warden/store/internals";

export interface TreeEntry {
  /** Relative to the top, which is "" itself. */
  name: string;
  stats: fs.Stats;
}

/** A file, or a folder and all that is in it, parents first. Links below the top are not followed. */
export function listTree(top: string, name = ""): TreeEntry[] {
  const stats = (name ? fs.lstatSync : fs.statSync)(path.join(top, name), { throwIfNoEntry: false });
  if (!stats) return [];
  const children = stats.isDirectory() ? fs.readdirSync(path.join(top, name)).sort() : [];
  return [{ name, stats }, ...children.flatMap((child) => listTree(top, path.join(name, child)))];
}

export function listFolder(folder: string): string[] {
  return isFolder(folder) ? fs.readdirSync(folder) : [];
}

export async function sha256Of(file: string): Promise<string> {
  const hash = createHash("sha256");
  for await (const chunk of fs.createReadStream(file)) hash.update(chunk);
  return hash.digest("hex");
}

/** Makes a tree private, and, when root does the work, gives it to the data directory's owner. */
export function handOver(dataDir: DataDir, top: string): void {
  const owner = fs.statSync(dataDir.root);
  for (const { name, stats } of listTree(top)) {
    const target = path.join(top, name);
    if (stats.isSymbolicLink()) continue;
    if (stats.mode & 0o077) fs.chmodSync(target, stats.isDirectory() ? 0o700 : 0o600);
    if (process.getuid?.() === 0 && stats.uid !== owner.uid) fs.lchownSync(target, owner.uid, owner.gid);
  }
}

/** Tells this data directory's temporary folders from another's, in a place that they share. */
export function tagOf(dataDir: DataDir): string {
  return createHash("sha256").update(dataDir.root).digest("hex").slice(0, 12);
}
