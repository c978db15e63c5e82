import fs from "node:fs";
import path from "node:path";
import type { Finding } from "@warden/protocol";
import {
  finding,
  type Head,
  INDEX_FOLDER,
  isFolder,
  type Line,
  type Meta,
  type Needs,
  readMeta,
  type Scan,
} from "@warden/store/internals";
import { needsSalvage } from "../report.ts";
import type { Job, Send } from "../verifier/job.ts";
import { readInSecondThread } from "../verifier/second-thread.ts";
import { checkFiles } from "./check-files.ts";
import { checkSegments } from "./check-segments.ts";
import { IndexCopy } from "./index-copy.ts";
import { readSegments } from "./read-segments.ts";

/** One collection's findings, and the evidence that a salvage would need. */
export interface Checked {
  name: string;
  folder: string;
  findings: Finding[];
  firstSegment: number;
  lastSegment: number;
  scan: Scan;
  /** The highest sequence number that anything vouches for. */
  acknowledged: number;
  needs: Needs;
  meta: Meta | null;
  head: Head | null;
  /** The records at `head`, if the index proved itself whole. */
  indexed: Map<string, string> | null;
  /** The index's lines. They are read only where the segments are damaged. */
  copies: Line[];
}

// Less than this is read in the time that a thread takes to start.
const SECOND_THREAD_BYTES = 16 << 20;

export async function checkCollection(job: Job, name: string, send: Send): Promise<Checked> {
  const folder = path.join(job.store, name);
  send({ progress: { step: "verify", collection: name } });
  if (!job.unreadable.includes(name)) send({ opened: name });
  const index = await IndexCopy.open(job, name);
  try {
    const checked = await checkAgainst(index, folder, send);
    if (!isFolder(folder)) {
      const message = `the collection is missing${fs.existsSync(folder) ? ", and a file is in its place" : ""}`;
      checked.findings = [finding("collection_missing", { collection: name }, message)];
    }
    if (!checked.findings.some(needsSalvage)) return { ...checked, indexed: null };
    return { ...checked, copies: await index.lines() };
  } finally {
    await index.close();
    send({ opened: null });
  }
}

async function checkAgainst(index: IndexCopy, folder: string, send: Send): Promise<Checked> {
  const name = path.basename(folder);
  const meta = readMeta(folder);
  const isOutdated = index.head && meta && index.head.first_segment < meta.first_segment;
  const head = isOutdated ? null : index.head;
  const span = checkFiles(folder, head, meta);
  const acknowledged = Math.max(head?.last.seq ?? 0, meta?.seq ?? 0);
  const indexed = head && { seq: head.last.seq, lines: acknowledged - head.first_seq + 1 };
  const task = { folder, firstSegment: span.first, acknowledged, indexed };
  const isLarge = (head?.log_bytes ?? 0) > SECOND_THREAD_BYTES;
  const [read] = await Promise.all([
    isLarge ? readInSecondThread(task) : readSegments(task, send),
    index.prove(),
  ]);

  const stamps = isOutdated ? null : index.stamps;
  const segments = checkSegments(name, read, { acknowledged, head, stamps });
  const findings = [...index.findings];
  if (isOutdated) {
    const place = { collection: name, file: INDEX_FOLDER };
    findings.push(finding("index_damaged", place, "it is older than the last compaction"));
  }
  return {
    ...segments,
    name,
    folder,
    findings: [...span.findings, ...segments.findings, ...findings],
    firstSegment: span.first,
    lastSegment: span.last,
    acknowledged,
    meta,
    head,
    indexed: stamps,
    copies: [],
  };
}
