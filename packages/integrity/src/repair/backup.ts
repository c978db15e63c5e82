import fs from "node:fs";
import path from "node:path";
import { WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { realDisk, withFile } from "@warden/store/internals";
import { handOver, listTree, sha256Of, tagOf } from "../files.ts";
import type { OnProgress } from "../progress.ts";

/** Makes `repair-backup-<UTC>` in `parent`. It gets that name only once it is complete and compared. */
export async function createBackup(
  dataDir: DataDir,
  parent: string,
  items: string[],
  onProgress?: OnProgress,
): Promise<string> {
  const created = fs.mkdirSync(parent, { recursive: true, mode: 0o700 });
  if (created) handOver(dataDir, created);
  const name = `repair-backup-${new Date().toISOString().replace(/[-:]|\.\d+/g, "")}`;
  return withDraft(dataDir, parent, items, onProgress, async (draft) => {
    let backup = path.join(parent, name);
    for (let nth = 2; fs.existsSync(backup); nth++) backup = path.join(parent, `${name}-${nth}`);
    fs.renameSync(draft, backup);
    await realDisk.syncFolder(parent);
    return backup;
  });
}

/** For a resumed repair that has more to do than when it began. What the backup holds is never replaced. */
export async function extendBackup(
  dataDir: DataDir,
  backup: string,
  items: string[],
  onProgress?: OnProgress,
): Promise<void> {
  const store = path.join(backup, path.basename(dataDir.store));
  const missing = items.filter((item) => !fs.existsSync(path.join(store, item)));
  fs.mkdirSync(store, { recursive: true, mode: 0o700 });
  await withDraft(dataDir, backup, missing, onProgress, async (draft) => {
    const copies = path.join(draft, path.basename(store));
    for (const item of fs.readdirSync(copies)) fs.renameSync(path.join(copies, item), path.join(store, item));
    await realDisk.syncFolder(store);
  });
}

async function withDraft<Result>(
  dataDir: DataDir,
  parent: string,
  items: string[],
  onProgress: OnProgress | undefined,
  publish: (draft: string) => Promise<Result>,
): Promise<Result> {
  const draft = path.join(parent, `.repair-backup-${tagOf(dataDir)}.partial`);
  const copies = path.join(draft, path.basename(dataDir.store));
  fs.rmSync(draft, { recursive: true, force: true });
  assertRoom(dataDir, parent, items);
  try {
    for (const folder of [draft, copies]) fs.mkdirSync(folder, { mode: 0o700 });
    for (const item of items) {
      onProgress?.({ step: "back-up", collection: item });
      await copyTree(path.join(dataDir.store, item), path.join(copies, item));
      onProgress?.({ step: "compare", collection: item });
      await assertSame(path.join(dataDir.store, item), path.join(copies, item));
    }
    handOver(dataDir, draft);
    for (const folder of [copies, draft]) await realDisk.syncFolder(folder);
    return await publish(draft);
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

function assertRoom(dataDir: DataDir, parent: string, items: string[]): void {
  const entries = items.flatMap((item) => listTree(path.join(dataDir.store, item)));
  const needed = entries.reduce((total, { stats }) => total + stats.size, 0);
  const { bavail, bsize } = fs.statfsSync(parent);
  if (needed <= bavail * bsize) return;
  throw new WardenError(
    "disk_full",
    `the backup needs ${needed} bytes, but ${parent} has room for ${bavail * bsize}; nothing was changed`,
    "free some space, or put the backup on another disk with --backup-dir",
  );
}

async function copyTree(original: string, copy: string): Promise<void> {
  const entries = listTree(original);
  for (const { name, stats } of entries) {
    if (stats.isDirectory()) fs.mkdirSync(path.join(copy, name), { mode: 0o700 });
    if (stats.isFile()) await fs.promises.copyFile(path.join(original, name), path.join(copy, name));
  }
  for (const { name } of listTree(copy))
    await withFile(path.join(copy, name), "r", (handle) => handle.sync());
}

async function assertSame(original: string, copy: string): Promise<void> {
  for (const { name, stats } of listTree(original)) {
    if (!stats.isFile()) continue;
    if ((await sha256Of(path.join(original, name))) === (await sha256Of(path.join(copy, name)))) continue;
    throw new WardenError(
      "store_unavailable",
      `the backup of ${path.join(original, name)} has another SHA-256 than the original; nothing was changed`,
      "check the disks, or put the backup on another one with --backup-dir",
    );
  }
}
