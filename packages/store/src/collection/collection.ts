import fs from "node:fs/promises";
import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { finding, StoreDamage } from "../damage.ts";
import type { Disk } from "../disk.ts";
import { baseChange, bytesOf, type Change, encodeCommit, type Needs } from "../format/line.ts";
import { META_FILE, type Meta, readMeta, writeMeta } from "../format/meta.ts";
import { INDEX_FOLDER, IndexFiles } from "../level/index-files.ts";
import type { IndexView } from "../level/index-view.ts";
import { SegmentWriter } from "../log/segment-writer.ts";
import { listSegments, segmentName } from "../log/segments.ts";
import { catchUp, refusalMarker, removeLeftovers } from "./catch-up.ts";
import { metaOf } from "./create.ts";
import { assertRoom, assertSegmentIntact } from "./recheck.ts";

export interface Tuning {
  disk: Disk;
  /** A commit starts a new segment once the newest is this big. */
  segmentBytes: number;
  /** Compaction waits for at least this many superseded bytes. */
  compactBytes: number;
}

/** One collection's segments and index. Its caller runs one writing method at a time. */
export class Collection {
  private constructor(
    private readonly tuning: Tuning,
    private readonly folder: string,
    private readonly files: IndexFiles,
    private log: SegmentWriter,
    private savedMeta: Meta,
    public view: IndexView,
  ) {}

  static async open(tuning: Tuning, folder: string): Promise<Collection> {
    const collection = path.basename(folder);
    const meta = readMeta(folder);
    if (!meta) {
      const place = { collection, file: META_FILE };
      throw new StoreDamage([finding("meta_damaged", place, "the file is missing or altered")]);
    }
    const files = await IndexFiles.open(collection, path.join(folder, INDEX_FOLDER));
    try {
      const view = await catchUp(tuning.disk, folder, files);
      removeLeftovers(folder);
      const log = await SegmentWriter.open(tuning.disk, folder, listSegments(folder).at(-1) ?? 1);
      return new Collection(tuning, folder, files, log, meta, view);
    } catch (error) {
      await files.close();
      throw error;
    }
  }

  get isReadable(): boolean {
    return this.files.isOpen;
  }

  get needsCompaction(): boolean {
    const { log_bytes, live_bytes } = this.view.head;
    return log_bytes - live_bytes > Math.max(this.tuning.compactBytes, 2 * live_bytes);
  }

  /** `onVisible` runs in the same instant in which reads begin to see the commit. */
  async commit(changes: Change[], needs?: Needs, onVisible?: () => void): Promise<void> {
    const isBase = changes[0]?.op === "base";
    if (this.log.size >= (isBase ? 1 : this.tuning.segmentBytes)) await this.rotate();
    const { last } = this.view.head;
    const lines = encodeCommit(changes, last, { segment: this.log.segment, offset: this.log.size }, needs);
    const { view, writes } = this.view.apply(lines);
    try {
      await this.log.append(bytesOf(lines));
      await this.files.write(this.tuning.disk, writes, () => {
        this.log.size = view.head.end.offset;
        this.view = view;
        onVisible?.();
      });
    } catch (error) {
      // `recheck` does this properly. Doing what is possible now covers a crash before then.
      if (!(error instanceof StoreDamage)) await this.disown(last.seq).catch(() => {});
      throw error;
    }
  }

  /** An ordinary commit that restates every record, so a crash at any point is an ordinary crash. */
  async compact(writer: string, needs?: Needs): Promise<void> {
    const records = [...this.view.ids()].map((id) => ({ ...this.view.require(id), feed: undefined }));
    await this.commit([baseChange(writer), ...records], needs);
    await this.tidy();
  }

  /** Brings meta.json up to date, then removes the segments that compaction made void. */
  async tidy(): Promise<void> {
    await this.saveMeta(this.log.segment);
    for (const segment of listSegments(this.folder)) {
      if (segment < this.view.head.first_segment) await fs.rm(path.join(this.folder, segmentName(segment)));
    }
  }

  /** Takes a failed commit back, index first, and proves that writing is safe again. */
  async recheck(): Promise<void> {
    const { disk } = this.tuning;
    await assertRoom(disk, this.folder, this.files.hasFailedWrite);
    if (this.files.hasFailedWrite) await this.files.undoFailedWrite(disk);
    await this.log.dropUnacknowledged();
    removeLeftovers(this.folder);
    await disk.syncFolder(this.folder);
    assertSegmentIntact(this.folder, this.view.head);
  }

  async close(): Promise<void> {
    await Promise.all([this.files.close(), this.log.close()]);
  }

  // If Level was reached, it may hold the commit after all, and then the segment must too.
  private async disown(seq: number): Promise<void> {
    if (!this.files.hasFailedWrite) return this.log.dropUnacknowledged();
    await fs.writeFile(refusalMarker(this.folder, seq), "", { mode: 0o600 });
    await this.tuning.disk.syncFolder(this.folder);
  }

  private async rotate(): Promise<void> {
    let next = await SegmentWriter.open(this.tuning.disk, this.folder, this.log.segment + 1);
    try {
      await this.saveMeta(next.segment);
      [this.log, next] = [next, this.log];
    } finally {
      await next.close();
    }
  }

  private async saveMeta(lastSegment: number): Promise<void> {
    const meta = metaOf(this.savedMeta.collection, this.view.head, lastSegment);
    if (isDeepStrictEqual({ ...this.savedMeta, ...meta }, this.savedMeta)) return;
    await writeMeta(this.tuning.disk, this.folder, meta);
    this.savedMeta = meta;
  }
}
