import fs from "node:fs/promises";
import path from "node:path";
import type { DataDir } from "@warden/base/data-dir";
import { PRIVATE_FOLDER, readIfPresent, replaceDurably } from "@warden/files";
import { distinct, type Secret } from "@warden/secrets";
import type { RunRecord } from "../runs/record.ts";
import { hash } from "./secret-file.ts";

/**
 * The secrets that a closed run left in its record, output or branch. Its environment is gone, so without this list
 * nothing could redact them any more. They are on the disk already, so the list gives nothing further away.
 */
export function exposedSecrets(dataDir: DataDir, run: RunRecord): Secret[] {
  return JSON.parse(readIfPresent(fileOf(dataDir, run)) ?? "[]");
}

export async function addExposedSecrets(dataDir: DataDir, run: RunRecord, secrets: Secret[]): Promise<void> {
  if (secrets.length === 0) return;
  const file = fileOf(dataDir, run);
  await fs.mkdir(path.dirname(file), { recursive: true, mode: PRIVATE_FOLDER });
  await replaceDurably(file, JSON.stringify(distinct([...exposedSecrets(dataDir, run), ...secrets])));
}

// The runs of one branch share a list, since the diff of one shows the work of the others.
function fileOf(dataDir: DataDir, { id, git }: RunRecord): string {
  return path.join(dataDir.secrets, "exposed", git ? hash(git.branch) : id);
}
