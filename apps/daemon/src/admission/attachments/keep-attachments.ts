import fs from "node:fs/promises";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { succeeds } from "@warden/async";
import type { DataDir } from "@warden/base/data-dir";
import { PRIVATE_FILE, PRIVATE_FOLDER, syncPath } from "@warden/files";
import { RunFiles, runFolder } from "@warden/run-folder";
import type { RunRecord } from "../../runs/record.ts";
import type { AttachedFile } from "./read-attachments.ts";

/** Writes each run's files to its folder, and has them on disk when it resolves. A batch shares a file by hard links. */
export async function keepAttachments(
  dataDir: DataDir,
  runs: { id: string; attachments: AttachedFile[] }[],
): Promise<void> {
  const written = new Map<Buffer, string>();
  for (const { id, attachments } of runs.filter((run) => run.attachments.length > 0)) {
    const folder = runFolder(dataDir.runs, id);
    await fs.mkdir(folder.attachments, { recursive: true, mode: PRIVATE_FOLDER });
    for (const { name, content } of attachments) {
      const [file, twin] = [path.join(folder.attachments, name), written.get(content)];
      if (twin && (await succeeds(fs.link(twin, file)))) continue;
      await fs.writeFile(file, content, { mode: PRIVATE_FILE, flag: "wx", flush: true });
      written.set(content, file);
    }
    for (const made of [folder.attachments, folder.dir]) await syncPath(made);
  }
  if (written.size > 0) await syncPath(dataDir.runs);
}

/** The copies that an earlier run has kept, but for those that `own` replaces by name. */
export async function inheritAttachments(
  dataDir: DataDir,
  { earlier, retries }: { earlier: RunRecord; retries: RunRecord | null },
  own: AttachedFile[],
): Promise<AttachedFile[]> {
  const wanted =
    earlier.internal.attachments?.filter(({ name }) => !own.some((each) => each.name === name)) ?? [];
  if (wanted.length === 0) return [];
  const kept = new RunFiles(dataDir, earlier);
  const files: AttachedFile[] = [];
  for await (const { name, read } of kept.under(kept.folder.attachments)) {
    const found = wanted.find((each) => each.name === name);
    if (!found) continue;
    // A retry does not go on with the conversation of the run that it repeats.
    const isInherited = retries === null || found.isInherited;
    files.push({ ...found, ...(isInherited && { isInherited }), content: await buffer(read()) });
  }
  return files;
}
