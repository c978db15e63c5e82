import fs from "node:fs/promises";
import os from "node:os";
import path from "node:path";
import { removeFolder } from "./remove-folder.ts";

/** A private temporary folder, which goes when `work` is over. `purpose` is a part of its name. */
export async function withScratch<T>(purpose: string, work: (scratch: string) => Promise<T>): Promise<T> {
  const scratch = await fs.mkdtemp(path.join(os.tmpdir(), `warden-${purpose}-`));
  try {
    return await work(scratch);
  } finally {
    await removeFolder(scratch);
  }
}
