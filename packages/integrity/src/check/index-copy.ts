import fs from "node:fs";
import path from "node:path";
import type { Finding } from "@warden/protocol";
import {
  finding,
  type Head,
  INDEX_FOLDER,
  IndexFiles,
  IndexView,
  idOf,
  isEnvironmental,
  type Line,
  type Stamp,
  StoreDamage,
  stampIn,
  unseal,
} from "@warden/store/internals";
import { listFolder } from "../files.ts";
import type { Job } from "../verifier/job.ts";

/** What a scratch copy of one collection's index has to say. */
export class IndexCopy {
  readonly findings: Finding[] = [];
  head: Head | null = null;
  /** Each record's posting in the list of ids. Null unless every page and record is proven to be there. */
  stamps: Map<string, string> | null = null;
  private files: IndexFiles | null = null;
  private view: IndexView | null = null;

  /** This reads only the head. */
  static async open(job: Job, collection: string): Promise<IndexCopy> {
    const copy = new IndexCopy();
    await copy.notingDamage(async () => {
      copy.files = await openCopy(job, collection);
      copy.view = await IndexView.load(copy.files);
      copy.head = copy.view.head;
    });
    return copy;
  }

  /** Reads every page and record. */
  async prove(): Promise<void> {
    const { view, files } = this;
    if (!view || !files) return;
    await this.notingDamage(async () => {
      this.stamps = readByKey(view);
      await compareScan(files, { r: this.stamps.size, p: view.paging.pages, c: view.paging.changes });
    });
  }

  /** Every line that can still be had from it. */
  async lines(): Promise<Line[]> {
    const { view, stamps, files } = this;
    if (view && stamps) return inOrder(stamps).map((stamp) => JSON.parse(view.copyOf(stamp)));
    const lines: Line[] = [];
    try {
      await files?.scan("r", true, (_key, text) => {
        const line = unseal<Line>(text);
        if (line) lines.push(line);
      });
    } catch (error) {
      if (!(error instanceof StoreDamage)) throw error;
    }
    return lines;
  }

  async close(): Promise<void> {
    await this.files?.close();
  }

  private async notingDamage(read: () => Promise<void>): Promise<void> {
    try {
      await read();
    } catch (error) {
      if (!(error instanceof StoreDamage)) throw error;
      this.findings.push(...error.findings);
    }
  }
}

async function openCopy(job: Job, collection: string): Promise<IndexFiles> {
  const damage = (message: string): StoreDamage =>
    new StoreDamage([finding("index_damaged", { collection, file: INDEX_FOLDER }, message)]);
  if (job.unreadable.includes(collection)) throw damage("reading it makes LevelDB abort or hang");
  const original = path.join(job.store, collection, INDEX_FOLDER);
  const copy = path.join(job.scratch, collection, INDEX_FOLDER);
  if (copy === original) return IndexFiles.open(collection, copy);

  fs.rmSync(copy, { recursive: true, force: true });
  fs.mkdirSync(copy, { recursive: true, mode: 0o700 });
  for (const name of listFolder(original).filter(holdsIndexData)) {
    try {
      fs.copyFileSync(path.join(original, name), path.join(copy, name), fs.constants.COPYFILE_FICLONE);
    } catch (error) {
      throw isEnvironmental(error) ? error : damage(`the disk cannot read ${name}`);
    }
  }
  return IndexFiles.open(collection, copy);
}

export function holdsIndexData(name: string): boolean {
  return /^(CURRENT|MANIFEST-\d+|\d+\.(log|ldb|sst))$/.test(name);
}

function readByKey(view: IndexView): Map<string, string> {
  const stamps = new Map<string, string>();
  for (const posting of view.postings.ascending({ from: "", to: "\uffff" })) {
    if (posting.startsWith("#")) stamps.set(idOf(posting), posting);
  }
  for (const stamp of inOrder(stamps)) view.copyOf(stamp);
  return stamps;
}

/** As the copies lie in LevelDB's files. */
function inOrder(stamps: Map<string, string>): Stamp[] {
  return [...stamps.values()].map(stampIn).sort((a, b) => a.segment - b.segment || a.offset - b.offset);
}

// LevelDB's own compaction scans, so damage that only a scan meets would stop writes some day.
async function compareScan(files: IndexFiles, counts: Record<string, number>): Promise<void> {
  for (const [letter, expected] of Object.entries(counts)) {
    let seen = 0;
    await files.scan(letter, false, () => seen++);
    if (seen !== expected)
      throw files.damage(`a scan finds ${seen} entries where there should be ${expected}`);
  }
}
