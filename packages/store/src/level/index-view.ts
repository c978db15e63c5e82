import type { IndexWrites } from "../disk.ts";
import type { Line, StoredLine } from "../format/line.ts";
import { hasSum } from "../format/sealed.ts";
import { readLine } from "../log/read-line.ts";
import { emptyHead, type Head, readHead, writeHead } from "./head.ts";
import type { IndexFiles } from "./index-files.ts";
import { arePagesDue, loadPostings, NO_PAGES, type Paging, writeChanges, writePages } from "./paging.ts";
import { type PostingChanges, PostingSet } from "./posting-set.ts";
import { idOf, idRange, idsFrom, postingsOf, type Range } from "./postings.ts";
import { copyKey, idPostingOf, type Stamp, stampIn } from "./stamp.ts";

/** All that the index knows of a record. */
export interface Listing {
  stamp: Stamp;
  postings: string[];
}

/** A collection as of one commit. Every read is proven complete, or throws. */
export class IndexView {
  private constructor(
    private readonly files: IndexFiles,
    readonly head: Head,
    readonly postings: PostingSet,
    readonly paging: Paging,
  ) {}

  static empty(files: IndexFiles, segment: number): IndexView {
    return new IndexView(files, emptyHead(segment), new PostingSet(files.readPage, []), NO_PAGES);
  }

  static async load(files: IndexFiles): Promise<IndexView> {
    const { head, paging } = readHead(files);
    return new IndexView(files, head, await loadPostings(files, paging), paging);
  }

  /** From the segment. LevelDB maps the files that it reads, so its copies would swell the owner's memory. */
  get(id: string): Line | null {
    const stamp = this.stampOf(id);
    return stamp && readLine(this.files.folder, stamp);
  }

  /** The record that a posting names. */
  require(id: string): Line {
    const line = this.get(id);
    if (!line) throw this.files.damage("it lists a record that it does not hold", [id]);
    return line;
  }

  stampOf(id: string): Stamp | null {
    const posting = this.postings.first(idRange(id));
    return posting === undefined ? null : stampIn(posting);
  }

  listingOf(id: string): Listing | null {
    const posting = this.postings.first(idRange(id));
    if (posting === undefined) return null;
    const stamp = stampIn(posting);
    const postings = this.files.written.get(posting) ?? [
      posting,
      ...postingsOf(JSON.parse(this.copyOf(stamp))),
    ];
    return { stamp, postings };
  }

  *ids(range: Range = idsFrom("")): Generator<string> {
    for (const posting of this.postings.ascending(range)) yield idOf(posting);
  }

  /** The index's own copy of a line. */
  copyOf(stamp: Stamp): string {
    const text = this.files.get(copyKey(stamp));
    if (text !== undefined && hasSum(text, stamp.sum)) return text;
    throw this.files.damage("its copy of a record is missing or altered", [stamp.id]);
  }

  /** The view after these lines, and the one batch that takes Level there. */
  apply(lines: StoredLine[]): { view: IndexView; writes: IndexWrites } {
    const { files } = this;
    const writes: IndexWrites = new Map();
    const head = { ...this.head };
    const changes: PostingChanges = new Map();
    const latest = new Map<string, Listing | null>();
    const toggle = ({ stamp, postings }: Listing, text: string | undefined): void => {
      const present = text !== undefined;
      for (const posting of postings) if (!changes.delete(posting)) changes.set(posting, present);
      writes.set(copyKey(stamp), text);
      head.live_bytes += present ? stamp.bytes : -stamp.bytes;
    };
    const base = lines.findLastIndex(({ line }) => line.op === "base");
    for (const stored of lines.slice(Math.max(base, 0))) {
      const { line, text, segment, offset, nextOffset } = stored;
      if (line.op === "base") {
        for (const posting of this.postings.ascending(idsFrom("")))
          writes.set(copyKey(stampIn(posting)), undefined);
        Object.assign(head, { first_segment: segment, first_seq: line.seq, log_bytes: 0, live_bytes: 0 });
      } else {
        const old = latest.has(line.id) || base >= 0 ? latest.get(line.id) : this.listingOf(line.id);
        const listing = line.op === "put" ? this.listingFor(stored) : null;
        if (old) toggle(old, undefined);
        if (listing) toggle(listing, text);
        latest.set(line.id, listing);
      }
      head.log_bytes += nextOffset - offset;
      head.last = { seq: line.seq, sum: line.sum, id: line.id };
      head.end = { segment, offset: nextOffset };
      head.needs = line.needs ?? head.needs;
    }
    const next = {
      postings: (base < 0 ? this.postings : this.postings.emptied()).with(changes),
      paging: this.paging,
    };
    const { postings, paging } =
      base >= 0 || head.end.segment !== this.head.end.segment || arePagesDue(next, changes)
        ? writePages(files, next, writes)
        : writeChanges(next, changes, writes);
    writeHead({ collection: files.collection, head, paging }, writes);
    return { view: new IndexView(files, head, postings, paging), writes };
  }

  private listingFor(stored: StoredLine): Listing {
    const posting = idPostingOf(stored);
    const postings = this.files.written.set(posting, [posting, ...postingsOf(stored.line)]);
    return { stamp: stampIn(posting), postings };
  }
}
