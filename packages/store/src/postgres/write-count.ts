import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { countOf } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import type { Finding } from "@warden/protocol";
import { readSmallFile, seal, unseal } from "../format/sealed.ts";
import { tableFinding } from "./errors.ts";
import type { Session } from "./session.ts";

// A database that is restored from a backup, or fails over to a replica that lags, is sound in itself. Only something
// outside it can tell that writes are gone. So each write has a number, and the data directory keeps the latest.

interface Mark {
  /** The store's id. */
  id: string;
  writes: number;
}

/** Each mark is this long, so that it can be written over the last one, even on a full disk. */
const MARK_LENGTH = 128;

/** Gives a finding if the database lacks writes that it has acknowledged to this data directory. */
export async function findLostWrites(session: Session, dataDir: DataDir): Promise<Finding[]> {
  // The mark is read first, since a write that comes meanwhile reaches the database before it reaches the mark.
  const mark = unseal<Mark>(readSmallFile(dataDir.storeMark));
  type Row = { id: string; last_write: string | null };
  const [row] = await session.query<Row>("select id, last_write from warden.store");
  const lost = row && mark?.id === row.id ? mark.writes - numberOf(row.last_write) : 0;
  if (lost <= 0) return [];
  const message = `the database has gone back in time, as after a restore, and lacks the last ${countOf(lost, "write")}`;
  return [tableFinding("collection_behind", "store", message)];
}

/** A name for the write that follows `last`. No other write has it. */
export function writeAfter(last: string | null): string {
  return `${numberOf(last) + 1}:${randomUUID()}`;
}

/** Call this once `write` is committed. The mark is not synced, because one that lags raises no false alarm. */
export function markWrite(dataDir: DataDir, id: string, write: string | null): void {
  const text = seal({ id, writes: numberOf(write) } satisfies Mark).padEnd(MARK_LENGTH);
  const fd = fs.openSync(dataDir.storeMark, fs.constants.O_WRONLY | fs.constants.O_CREAT, 0o600);
  try {
    fs.writeSync(fd, `${text}\n`);
  } finally {
    fs.closeSync(fd);
  }
}

// An earlier version gave its writes no number.
function numberOf(write: string | null): number {
  return Number(/^(\d+):/.exec(write ?? "")?.[1] ?? 0);
}
