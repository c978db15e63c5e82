import path from "node:path";
import { type Needs, type Scan, type StoredLine, scanLog, unsealHeader } from "@warden/store/internals";
import type { Send } from "../verifier/job.ts";
import { Replay } from "./replay.ts";

export interface SegmentsTask {
  folder: string;
  firstSegment: number;
  acknowledged: number;
  /** The number of the last line that the index has applied, and how many lines there should be. */
  indexed: { seq: number; lines: number } | null;
}

/** Plain data, so that another thread can hand it over. */
export interface SegmentsRead {
  scan: Scan;
  needs: Needs;
  /** The line that the index has reached, and the list of ids as the segments had it then. */
  atIndex: { stored: StoredLine; postings: string[] } | null;
  contradictory: string[];
}

const LINES_PER_REPORT = 10_000;

export function readSegments(task: SegmentsTask, send: Send): SegmentsRead {
  const { folder, firstSegment, acknowledged, indexed } = task;
  const collection = path.basename(folder);
  const replay = new Replay();
  let atIndex: SegmentsRead["atIndex"] = null;
  let needs: Needs = {};
  let done = 0;
  const scan = scanLog(folder, {
    from: { segment: firstSegment, offset: 0 },
    after: null,
    acknowledged,
    exact: indexed?.seq === acknowledged,
    decode: unsealHeader,
    onLine(stored) {
      replay.add(stored);
      needs = stored.line.needs ?? needs;
      if (++done % LINES_PER_REPORT === 0)
        send({ progress: { step: "verify", collection, done, total: indexed?.lines } });
      if (stored.line.seq === indexed?.seq) atIndex = { stored, postings: replay.postings() };
    },
  });
  return { scan, needs, atIndex, contradictory: replay.impossible(collection !== "closed") };
}
