import { constants, statSync } from "node:fs";
import fs, { type FileHandle } from "node:fs/promises";
import path from "node:path";
import { finding, StoreDamage } from "../damage.ts";
import { type Disk, withFile } from "../disk.ts";
import type { Position } from "../format/line.ts";
import { listSegments, segmentName } from "./segments.ts";

/** The newest segment, open for appending. */
export class SegmentWriter {
  private constructor(
    private readonly disk: Disk,
    private readonly file: string,
    private readonly handle: FileHandle,
    private readonly inode: number,
    readonly segment: number,
    /** The bytes that are acknowledged. The caller moves it once the index has them too. */
    public size: number,
  ) {}

  static async open(disk: Disk, folder: string, segment: number): Promise<SegmentWriter> {
    const file = path.join(folder, segmentName(segment));
    const handle = await fs.open(file, constants.O_WRONLY | constants.O_CREAT, 0o600);
    try {
      await disk.syncFolder(folder);
      const { ino, size } = await handle.stat();
      return new SegmentWriter(disk, file, handle, ino, segment, size);
    } catch (error) {
      await handle.close();
      throw error;
    }
  }

  async append(bytes: Buffer): Promise<void> {
    this.assertUntouched();
    await this.disk.write(this.handle, bytes, this.size);
    await this.disk.sync(this.handle);
  }

  async dropUnacknowledged(): Promise<void> {
    if ((await this.handle.stat()).size > this.size) await this.handle.truncate(this.size);
    await this.disk.sync(this.handle);
  }

  close(): Promise<void> {
    return this.handle.close();
  }

  // Writes to a file that was deleted or replaced would succeed, and be kept nowhere.
  private assertUntouched(): void {
    const now = statSync(this.file, { throwIfNoEntry: false });
    if (now?.ino === this.inode && now.size === this.size) return;
    const place = { collection: path.basename(path.dirname(this.file)), file: path.basename(this.file) };
    const message = "another program changed or removed the segment while the store was open";
    throw new StoreDamage([finding(now ? "lines_lost" : "segment_missing", place, message)]);
  }
}

/** Drops all that follows a position, and syncs what precedes it in its segment. */
export async function trimLog(disk: Disk, folder: string, end: Position): Promise<void> {
  for (const segment of listSegments(folder).filter((number) => number >= end.segment)) {
    await withFile(path.join(folder, segmentName(segment)), "r+", async (handle) => {
      await handle.truncate(segment === end.segment ? end.offset : 0);
      await disk.sync(handle);
    });
  }
}
