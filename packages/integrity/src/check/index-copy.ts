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
  StoreDamage,
  sumOf,
  unseal,
} from "@warden/store/internals";
import { listFolder } from "../files.ts";
import type { Job } from "../verifier/job.ts";

/** What a scratch copy of one collection's index has to say. */
export class IndexCopy {
  readonly findings: Finding[] = [];
  head: Head | null = null;
  /** Each record's checksum. Null unless every page and record is proven to be there. */
  sums: Map<string, string> | null = null;
  private files: IndexFiles | null = null;
  private view: IndexView | null = null;

  static async read(job: Job, collection: string): Promise<IndexCopy> {
    const copy = new IndexCopy();
    try {
      copy.files = await openCopy(job, collection);
      copy.view = await IndexView.load(copy.files);
      copy.head = copy.view.head;
      copy.sums = readByKey(copy.view);
      await compareScan(copy.files, copy.sums.size, copy.view.postings.pages.length);
    } catch (error) {
      if (!(error instanceof StoreDamage)) throw error;
      copy.findings.push(...error.findings);
    }
    return copy;
  }

  /** Every line that can still be had from it. */
  async lines(): Promise<Line[]> {
    const { view, sums, files } = this;
    if (view && sums) return [...sums.keys()].map((id) => view.require(id));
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
  const sums = new Map<string, string>();
  for (const posting of view.postings.ascending({ from: "", to: "\uffff" })) {
    if (posting.startsWith("#")) sums.set(idOf(posting), sumOf(view.textFor(posting)));
  }
  return sums;
}

// LevelDB's own compaction scans, so damage that only a scan meets would stop writes some day.
async function compareScan(files: IndexFiles, records: number, pages: number): Promise<void> {
  for (const [letter, expected] of Object.entries({ r: records, p: pages })) {
    let seen = 0;
    await files.scan(letter, false, () => seen++);
    if (seen !== expected)
      throw files.damage(`a scan finds ${seen} entries where there should be ${expected}`);
  }
}
