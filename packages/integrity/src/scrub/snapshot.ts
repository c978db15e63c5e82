import fs from "node:fs";
import path from "node:path";
import { INDEX_FOLDER, isEnvironmental, listSegments, META_FILE, segmentName } from "@warden/store/internals";
import { holdsIndexData } from "../check/index-copy.ts";
import { listFolder } from "../files.ts";

/** A copy of the files of an open store, as a crash at one instant would leave them. */
export class Snapshot {
  /** The identity, size and time of each original when it was copied. */
  private stamps = new Map<string, string>();

  constructor(
    private readonly store: string,
    private readonly target: string,
    private readonly collections: string[],
    private readonly signal?: AbortSignal,
  ) {}

  /** LevelDB may be compacting even while nothing is written, so only a pass that changes nothing is proof. */
  async settle(): Promise<void> {
    while (await this.update());
  }

  /** Copies what has changed, and tells whether anything had. */
  async update(): Promise<boolean> {
    const before = this.stamps;
    this.stamps = new Map();
    let changed = false;
    for (const { name, final } of this.collections.flatMap((collection) => this.filesOf(collection))) {
      this.signal?.throwIfAborted();
      const stats = fs.statSync(path.join(this.store, name), { throwIfNoEntry: false });
      if (stats) this.stamps.set(name, `${stats.ino}:${stats.size}:${stats.mtimeMs}`);
      if (stats && this.stamps.get(name) === before.get(name)) continue;
      changed = true;
      await this.copy(name, final);
    }
    const gone = [...before.keys()].filter((name) => !this.stamps.has(name));
    for (const name of gone) await fs.promises.rm(path.join(this.target, name), { force: true });
    return changed || gone.length > 0;
  }

  private filesOf(collection: string): { name: string; final: boolean }[] {
    const folder = path.join(this.store, collection);
    const segments = listSegments(folder);
    const index = listFolder(path.join(folder, INDEX_FOLDER)).filter(holdsIndexData);
    return [
      ...segments.map((segment) => ({ name: segmentName(segment), final: segment !== segments.at(-1) })),
      ...[META_FILE, ...index.map((name) => path.join(INDEX_FOLDER, name))].map((name) => ({
        name,
        final: false,
      })),
    ]
      .map(({ name, final }) => ({ name: path.join(collection, name), final }))
      .filter(({ name }) => fs.existsSync(path.join(this.store, name)));
  }

  // A final segment is only ever read, so a link will do. LevelDB might write through a link to its files.
  private async copy(name: string, final: boolean): Promise<void> {
    const [from, to] = [path.join(this.store, name), path.join(this.target, name)];
    const copyBytes = (): Promise<void> => fs.promises.copyFile(from, to, fs.constants.COPYFILE_FICLONE);
    await fs.promises.mkdir(path.dirname(to), { recursive: true, mode: 0o700 });
    await fs.promises.rm(to, { force: true });
    try {
      await (final ? fs.promises.link(from, to).catch(copyBytes) : copyBytes());
    } catch (error) {
      // A file that vanished is dropped by the next pass. One that cannot be read is found missing.
      if (isEnvironmental(error)) throw error;
    }
  }
}
