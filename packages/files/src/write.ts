import fs from "node:fs";
import path from "node:path";
import { unlessMissing } from "./missing.ts";

export const PRIVATE_FILE = 0o600;
export const PRIVATE_FOLDER = 0o700;

/** A reader sees the old content or the new, never a part. */
export function replaceFile(file: string, content: string, { flush = false } = {}): void {
  const draft = `${file}.tmp`;
  try {
    fs.writeFileSync(draft, content, { mode: PRIVATE_FILE, flush });
    fs.renameSync(draft, file);
  } catch (error) {
    fs.rmSync(draft, { force: true });
    throw error;
  }
}

/** Not even a power cut brings the old content back. */
export async function replaceDurably(file: string, content: string): Promise<void> {
  replaceFile(file, content, { flush: true });
  await syncPath(path.dirname(file));
}

/** Puts a file, or a folder's list of names, on the disk. One that does not exist is passed over. */
export async function syncPath(target: string): Promise<void> {
  const file = await unlessMissing(fs.promises.open(target));
  try {
    await file?.sync();
  } finally {
    await file?.close();
  }
}

/** Makes the folders that lead to it too. */
export async function writePrivately(
  file: string,
  content: Parameters<typeof fs.promises.writeFile>[1],
): Promise<void> {
  await fs.promises.mkdir(path.dirname(file), { recursive: true, mode: PRIVATE_FOLDER });
  await fs.promises.writeFile(file, content, { mode: PRIVATE_FILE });
}
