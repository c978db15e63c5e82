import type { IndexWrites } from "../disk.ts";
import { BEFORE_FIRST_LINE, type Link, type Needs, type Position } from "../format/line.ts";
import { seal, unseal } from "../format/sealed.ts";
import type { IndexFiles } from "./index-files.ts";
import type { Paging } from "./paging.ts";

/** How far the index has applied the segments. */
export interface Head {
  last: Link;
  end: Position;
  first_segment: number;
  first_seq: number;
  needs: Needs;
  /** The size of all lines since `first_seq`, and of those that are still current. */
  log_bytes: number;
  live_bytes: number;
}

interface StoredHead {
  collection: string;
  head: Head;
  paging: Paging;
}

const HEAD_KEY = "head";

export function emptyHead(segment: number): Head {
  return {
    last: BEFORE_FIRST_LINE,
    end: { segment, offset: 0 },
    first_segment: segment,
    first_seq: 1,
    needs: {},
    log_bytes: 0,
    live_bytes: 0,
  };
}

export function readHead(files: IndexFiles): StoredHead {
  const stored = unseal<StoredHead>(files.get(HEAD_KEY));
  if (!stored?.head) throw files.damage("its record of the last applied line is missing or altered");
  // A salvage would otherwise take its records for this collection's.
  if (stored.collection !== files.collection) throw files.damage(`it is the index of ${stored.collection}`);
  return stored;
}

export function writeHead(stored: StoredHead, writes: IndexWrites): void {
  writes.set(HEAD_KEY, seal(stored));
}
