import fs from "node:fs";
import type { DataDir } from "@warden/base/data-dir";
import { type Position, readSmallFile, realDisk, replaceFile, seal, unseal } from "@warden/store/internals";
import { handOver } from "../files.ts";

/** A collection whose new files are complete in a subfolder, and what moving them in involves. */
export interface Installation {
  name: string;
  staging: string;
  quarantine: string;
  /** The segment that replaces all earlier ones, after a salvage. */
  newSegment: number | null;
  tornAt: Position | null;
  recovered: string[];
  lost: string[];
  unconfirmed: string[];
}

export interface Journal {
  backup: string;
  /** What the backup covers. */
  saved: string[];
  rewroteManifest: boolean;
  pending: Installation[];
  done: Installation[];
}

/** Null also for a damaged journal. The repair then starts afresh, which every state it passes through allows. */
export function readJournal(dataDir: DataDir): Journal | null {
  const sealed = unseal<Journal>(readSmallFile(dataDir.repairJournal));
  if (!sealed) return null;
  const { sum: _sum, ...journal } = sealed;
  return journal;
}

export async function writeJournal(dataDir: DataDir, journal: Journal): Promise<void> {
  await replaceFile(realDisk, dataDir.repairJournal, `${seal(journal)}\n`);
  handOver(dataDir, dataDir.repairJournal);
}

export async function removeJournal(dataDir: DataDir): Promise<void> {
  for (const suffix of [".tmp", ""]) fs.rmSync(dataDir.repairJournal + suffix, { force: true });
  await realDisk.syncFolder(dataDir.root);
}
