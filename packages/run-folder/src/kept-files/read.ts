import fs from "node:fs/promises";
import path from "node:path";
import { json } from "node:stream/consumers";
import { canHold, coveredBy, exists, raw } from "@warden/files";
import type { DroppedFile } from "@warden/protocol";
import type { RunFiles } from "../archive/run-files.ts";

export interface KeptFile {
  path: string;
  size: number;
  sha256: string;
  executable: boolean;
}

/** The ignored files that are kept with a run, and those that are not. */
export interface KeptIndex {
  files: KeptFile[];
  dropped: DroppedFile[];
}

/** Null if the run left no such file. */
export async function readKeptIndex(run: RunFiles): Promise<KeptIndex | null> {
  const { keptIndex } = run.folder;
  return (await run.has(keptIndex)) ? ((await json(run.read(keptIndex))) as KeptIndex) : null;
}

export function readKeptFile(run: RunFiles, file: KeptFile): AsyncGenerator<Buffer> {
  return run.read(path.join(run.folder.keptFiles, file.path));
}

/** Writes a run's kept files into a new workspace, and gives their paths. Of what is there, only `replaceable` gives way. */
export async function restoreKeptFiles(
  run: RunFiles,
  { files }: KeptIndex,
  workspace: string,
  { replaceable, umask }: { replaceable: string[]; umask: number },
): Promise<string[]> {
  const wanted = new Map(files.map((file) => [file.path, file]));
  const isReplaceable = coveredBy(replaceable);
  const restored: string[] = [];
  for await (const { name, read } of run.under(run.folder.keptFiles)) {
    const target = path.join(workspace, name);
    const file = wanted.get(name);
    // What stands in a `.git` would be obeyed by the next git there.
    if (!file || name.toLowerCase().split("/").includes(".git") || !canHold(workspace, raw(name))) continue;
    if (isReplaceable(name)) await fs.rm(target, { recursive: true, force: true });
    if (await exists(target)) continue;
    await fs.mkdir(path.dirname(target), { recursive: true, mode: 0o777 & ~umask });
    await fs.writeFile(target, read(), { flag: "wx" });
    await fs.chmod(target, (file.executable ? 0o777 : 0o666) & ~umask);
    restored.push(name);
  }
  return restored;
}
