import { crc32 } from "node:zlib";
import type { IndexWrites } from "../disk.ts";
import {
  BEFORE_FIRST_LINE,
  type Line,
  type Link,
  type Needs,
  type Position,
  type StoredLine,
} from "../format/line.ts";
import { isSealed, seal, sumOf, unseal } from "../format/sealed.ts";
import type { IndexFiles } from "./index-files.ts";
import { type PageRef, PostingSet } from "./posting-set.ts";
import { idOf, idRange, idsFrom, postingsOf, type Range } from "./postings.ts";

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

interface StoredHead extends Head {
  collection: string;
  digest: number;
  next_page: number;
}

const HEAD_KEY = "head";

/** A collection as of one commit. Every read is proven complete, or throws. */
export class IndexView {
  private constructor(
    private readonly files: IndexFiles,
    readonly head: Head,
    readonly postings: PostingSet,
  ) {}

  static empty(files: IndexFiles, segment: number): IndexView {
    const head: Head = {
      last: BEFORE_FIRST_LINE,
      end: { segment, offset: 0 },
      first_segment: segment,
      first_seq: 1,
      needs: {},
      log_bytes: 0,
      live_bytes: 0,
    };
    return new IndexView(files, head, new PostingSet(files.readPage, [], 0, 1));
  }

  static async load(files: IndexFiles): Promise<IndexView> {
    const stored = unseal<StoredHead>(files.get(HEAD_KEY));
    if (!stored) throw files.damage("its record of the last applied line is missing or altered");
    const { collection, digest, next_page, sum: _, ...head } = stored;
    // A salvage would otherwise take its records for this collection's.
    if (collection !== files.collection) throw files.damage(`it is the index of ${collection}`);
    const entries: string[] = [];
    await files.scan("d", true, (_key, entry) => entries.push(entry));
    if (entries.reduce((total, entry) => (total + crc32(entry)) >>> 0, 0) !== digest) {
      throw files.damage("its list of pages is incomplete or altered");
    }
    const pages = entries
      .map((entry): PageRef => JSON.parse(entry))
      .sort((a, b) => (a.first < b.first ? -1 : 1));
    return new IndexView(files, head, new PostingSet(files.readPage, pages, digest, next_page));
  }

  get(id: string): Line | null {
    const text = this.textOf(id);
    return text === null ? null : JSON.parse(text);
  }

  /** The record that a posting names. */
  require(id: string): Line {
    const line = this.get(id);
    if (!line) throw this.files.damage("it lists a record that it does not hold", [id]);
    return line;
  }

  *ids(range: Range = idsFrom("")): Generator<string> {
    for (const posting of this.postings.ascending(range)) yield idOf(posting);
  }

  /** The exact line that a posting of the list of ids vouches for. */
  textFor(posting: string): string {
    const id = idOf(posting);
    const text = this.files.get(recordKey(id));
    if (text !== undefined && isSealed(text) && posting.endsWith(sumOf(text))) return text;
    throw this.files.damage("its copy of a record is missing or altered", [id]);
  }

  /** The view after these lines, and the one batch that takes Level there. */
  apply(lines: StoredLine[]): { view: IndexView; writes: IndexWrites } {
    const writes: IndexWrites = new Map();
    const head = { ...this.head };
    const changes = new Map<string, boolean>();
    const toggle = (line: Line, present: boolean): void => {
      for (const posting of postingsOf(line)) {
        if (changes.get(posting) === !present) changes.delete(posting);
        else changes.set(posting, present);
      }
    };
    let postings = this.postings;
    const base = lines.findLastIndex(({ line }) => line.op === "base");
    for (const { line, text, segment, offset, nextOffset } of lines.slice(Math.max(base, 0))) {
      if (line.op === "base") {
        for (const id of this.ids()) writes.set(recordKey(id), undefined);
        postings = postings.emptied(writes);
        Object.assign(head, { first_segment: segment, first_seq: line.seq, log_bytes: 0, live_bytes: 0 });
      } else {
        const key = recordKey(line.id);
        const old = writes.has(key) || base >= 0 ? writes.get(key) : this.textOf(line.id);
        if (old) toggle(JSON.parse(old), false);
        if (line.op === "put") toggle(line, true);
        writes.set(key, line.op === "put" ? text : undefined);
        head.live_bytes +=
          (line.op === "put" ? nextOffset - offset : 0) - (old ? Buffer.byteLength(old) + 1 : 0);
      }
      head.log_bytes += nextOffset - offset;
      head.last = { seq: line.seq, sum: line.sum, id: line.id };
      head.end = { segment, offset: nextOffset };
      head.needs = line.needs ?? head.needs;
    }
    postings = postings.with(changes, writes);
    const stored: StoredHead = {
      ...head,
      collection: this.files.collection,
      digest: postings.digest,
      next_page: postings.nextPage,
    };
    writes.set(HEAD_KEY, seal(stored));
    return { view: new IndexView(this.files, head, postings), writes };
  }

  private textOf(id: string): string | null {
    const [posting] = this.postings.ascending(idRange(id));
    return posting === undefined ? null : this.textFor(posting);
  }
}

// Quoted, because UTF-8 alone would give two ids with lone surrogates one key.
function recordKey(id: string): string {
  return `r${JSON.stringify(id)}`;
}
