import fs from "node:fs";
import path from "node:path";
import { crc32 } from "node:zlib";
import { Level } from "level";
import { describeError, finding, isEnvironmental, StoreDamage } from "../damage.ts";
import type { Disk, IndexWrites } from "../disk.ts";
import { pageKey, type StoredPage } from "./page.ts";
import { Recent } from "./recent.ts";

export const INDEX_FOLDER = "index";

const CACHED_PAGES = 128;
const CACHED_RECORDS = 128;
const LEVEL_OPTIONS = {
  cacheSize: 1 << 20,
  writeBufferSize: 2 << 20,
  maxFileSize: 1 << 20,
  maxOpenFiles: 74,
};

/** One collection's LevelDB. A write shows only once it has succeeded and the caller publishes it. */
export class IndexFiles {
  /** The postings of the records that were written last, by their postings in the list of ids. */
  readonly written = new Recent<string, string[]>(CACHED_RECORDS);
  /** Null for a page that was read only once. Keeping all that a long listing passes would just churn the heap. */
  private readonly pages = new Recent<StoredPage, string[] | null>(CACHED_PAGES);
  /** One call often comes back to a page. */
  private readonly justRead = new Recent<StoredPage, string[]>(2);
  /** The write that is under way, or that failed, and Level as it was before. */
  private unsettled: { writes: IndexWrites; snapshot: ReturnType<Level["snapshot"]> } | null = null;
  /** The values that take a failed write back. They outlast the snapshot, which ends when Level closes. */
  private undo: IndexWrites | null = null;

  private constructor(
    readonly collection: string,
    /** Where the segments are. */
    readonly folder: string,
    private readonly level: Level,
  ) {}

  static async open(collection: string, location: string, create = false): Promise<IndexFiles> {
    if (create) fs.mkdirSync(location, { mode: 0o700 });
    else if (!fs.existsSync(path.join(location, "CURRENT"))) {
      const place = { collection, file: INDEX_FOLDER };
      throw new StoreDamage([finding("index_missing", place, "the index is missing or incomplete")]);
    }
    const files = new IndexFiles(
      collection,
      path.dirname(location),
      new Level(location, { ...LEVEL_OPTIONS, createIfMissing: create }),
    );
    await files.level.open().catch((error) => files.fail(error));
    return files;
  }

  get isOpen(): boolean {
    return this.level.status === "open";
  }

  get hasFailedWrite(): boolean {
    return this.unsettled !== null || this.undo !== null;
  }

  get(key: string): string | undefined {
    if (this.undo?.has(key)) return this.undo.get(key);
    try {
      return this.unsettled
        ? this.level.getSync(key, { snapshot: this.unsettled.snapshot })
        : this.level.getSync(key);
    } catch (error) {
      return this.fail(error);
    }
  }

  readonly readPage = (page: StoredPage): string[] => {
    const cached = this.justRead.get(page) ?? this.pages.get(page);
    if (cached) return cached;
    const text = this.get(pageKey(page));
    if (text === undefined || crc32(text) !== page.sum)
      throw this.damage(`page ${page.id} is missing or altered`);
    const postings: string[] = JSON.parse(text);
    this.pages.set(page, cached === null ? postings : null);
    return this.justRead.set(page, postings);
  };

  /** Visits the entries whose keys begin with one letter. */
  async scan(letter: string, values: boolean, visit: (key: string, value: string) => void): Promise<void> {
    const range = { gte: letter, lt: String.fromCharCode(letter.charCodeAt(0) + 1) };
    const iterator = this.level.iterator({ ...range, values, highWaterMarkBytes: 1 << 18 });
    const next = (): Promise<[string, string][]> => iterator.nextv(1000).catch((error) => this.fail(error));
    try {
      for (let entries = await next(); entries.length > 0; entries = await next()) {
        for (const [key, value] of entries) visit(key, value);
      }
    } finally {
      await iterator.close();
    }
  }

  async write(disk: Disk, writes: IndexWrites, publish: () => void): Promise<void> {
    const snapshot = this.level.snapshot();
    this.unsettled = { writes, snapshot };
    await disk.writeIndex(this.level, writes, { sync: true });
    this.unsettled = null;
    publish();
    await snapshot.close();
  }

  /** After a failed write LevelDB's log is unsafe to append to, and may or may not hold that write. */
  async undoFailedWrite(disk: Disk): Promise<void> {
    this.undo ??= new Map([...(this.unsettled?.writes.keys() ?? [])].map((key) => [key, this.get(key)]));
    this.unsettled = null;
    await this.level.close();
    await this.level.open({ createIfMissing: false });
    await disk.writeIndex(this.level, this.undo, { sync: true });
    this.undo = null;
  }

  close(): Promise<void> {
    return this.level.close();
  }

  damage(message: string, ids?: string[]): StoreDamage {
    const place = { collection: this.collection, file: INDEX_FOLDER, ids };
    return new StoreDamage([finding("index_damaged", place, message)]);
  }

  private fail(error: unknown): never {
    throw isEnvironmental(error) ? error : this.damage(`LevelDB cannot read it: ${describeError(error)}`);
  }
}
