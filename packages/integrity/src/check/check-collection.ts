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
import { checkFiles } from "./check-files.ts";
import { checkSegments } from "./check-segments.ts";
import { IndexCopy } from "./index-copy.ts";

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

export async function checkCollection(job: Job, name: string, send: Send): Promise<Checked> {
  const folder = path.join(job.store, name);
  send({ progress: { step: "verify", collection: name } });
  if (!job.unreadable.includes(name)) send({ opened: name });
  const index = await IndexCopy.read(job, name);
  try {
    const checked = checkAgainst(index, folder, send);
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

function checkAgainst(index: IndexCopy, folder: string, send: Send): Checked {
  const name = path.basename(folder);
  const meta = readMeta(folder);
  const findings = [...index.findings];
  let { head, stamps } = index;
  if (head && meta && head.first_segment < meta.first_segment) {
    const place = { collection: name, file: INDEX_FOLDER };
    findings.push(finding("index_damaged", place, "it is older than the last compaction"));
    head = stamps = null;
  }
  const span = checkFiles(folder, head, meta);
  const acknowledged = Math.max(head?.last.seq ?? 0, meta?.seq ?? 0);
  const total = head ? acknowledged - head.first_seq + 1 : undefined;
  const segments = checkSegments(folder, { firstSegment: span.first, acknowledged, head, stamps }, (done) =>
    send({ progress: { step: "verify", collection: name, done, total } }),
  );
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
