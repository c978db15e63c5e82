import type { FileHandle } from "node:fs/promises";
import { WardenError } from "@warden/base";
import {
  type Client,
  despiteOutages,
  type FeedMark,
  type FeedOptions,
  feedHas,
  readFeed,
} from "@warden/client";
import { GENESIS, type Link, seal } from "./chain.ts";
import { lostEntry, toEntry } from "./entry.ts";
import { openToAppend } from "./log-file.ts";
import { scanLog } from "./scan.ts";

export interface Exported {
  appended: number;
  entries: number;
  head: string;
}

export interface ExportOptions extends Omit<FeedOptions, "after"> {
  /** Each time that more entries are on disk. */
  onAppend?(soFar: Exported): void;
}

/** Appends the feed entries that the file lacks. The file's last line is the cursor, so the two cannot disagree. */
export async function exportLog(client: Client, file: string, options: ExportOptions): Promise<Exported> {
  // Asked first, so that no file is made for a daemon that is not there.
  await despiteOutages(() => client.call("feed", { query: { limit: 1 } }), options);
  const log = await openToAppend(file);
  try {
    const { last, mark } = await findEnd(log, file);
    if (mark && !(await despiteOutages(() => feedHas(client, mark), options))) {
      throw new WardenError(
        "conflict",
        `${file} ends with an entry that this daemon's feed does not have`,
        "it comes from another store, or this one was rolled back: keep it, and export to a new file",
      );
    }
    const done: Exported = { appended: 0, entries: last?.seq ?? 0, head: last?.hash ?? GENESIS };
    const append = async (entry: { seq: number }): Promise<void> => {
      const { line, hash } = seal(entry, done.head);
      await log.appendFile(line);
      Object.assign(done, { appended: done.appended + 1, entries: entry.seq, head: hash });
    };
    for await (const page of readFeed(client, { ...options, after: done.entries })) {
      for (const event of page) {
        while (done.entries + 1 < event.seq) await append(lostEntry(done.entries + 1));
        await append(await despiteOutages(() => toEntry(client, event), options));
      }
      await log.datasync();
      options.onAppend?.(done);
    }
    return done;
  } finally {
    await log.close();
  }
}

/** `mark` is the last entry that the feed had. */
async function findEnd(log: FileHandle, file: string): Promise<{ last: Link | null; mark: FeedMark | null }> {
  let mark: FeedMark | null = null;
  const { last, end, fault } = await scanLog(log, ({ seq, time, run_id }) => {
    if (time !== null && run_id !== null) mark = { seq, time, run_id };
  });
  // What a killed exporter left of its last line. That entry is written again.
  if (fault?.kind === "torn") await log.truncate(end);
  else if (fault) {
    throw new WardenError(
      "check_failed",
      `${file} is not an unbroken audit log: ${fault.message}`,
      "keep it as it is, and export to a new file",
    );
  }
  return { last, mark };
}
