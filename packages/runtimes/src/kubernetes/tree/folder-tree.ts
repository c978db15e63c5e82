import fs from "node:fs/promises";
import { type KnownHashes, listFolder, unlessGone } from "./list-folder.ts";
import { type Entry, type FileEntry, fileAt, type Part, type Piece, parentOf, type Tree } from "./tree.ts";

interface FolderOptions {
  staging: string;
  /** What it adopts is on disk, since the other copy is about to go. */
  isDurable?: boolean;
}

const RECURSIVELY = { recursive: true, force: true };

/** A folder of this machine. What it adopts may come from an agent, and cannot make it write outside itself. */
export class FolderTree implements Tree {
  private readonly known: KnownHashes = new Map();

  constructor(
    private readonly root: string,
    private readonly options: FolderOptions,
  ) {}

  private get staging(): string {
    return this.options.staging;
  }

  list(skipped: string[] = []): Promise<Entry[]> {
    return listFolder(this.root, new Set(skipped), this.known);
  }

  async read(pieces: Piece[]): Promise<string[]> {
    const contents: string[] = [];
    for (const { path, offset, length } of pieces) {
      const bytes = await readRange(fileAt(this.root, path), offset, length);
      contents.push(bytes.toString("base64"));
    }
    return contents;
  }

  async stage(parts: Part[]): Promise<void> {
    await fs.mkdir(this.staging, { recursive: true, mode: 0o700 });
    for (const { slot, offset, data } of parts) {
      const how = { encoding: "base64", flag: offset ? "a" : "w", flush: this.options.isDurable } as const;
      await fs.writeFile(`${this.staging}/${slot}`, data, how);
    }
  }

  async adopt(entries: Entry[]): Promise<void> {
    const wanted = byPath(entries);
    await fs.mkdir(this.root, { recursive: true });
    const skipped = new Set(entries.filter(({ kind }) => kind === "skipped").map(({ path }) => path));
    const kept = new Map<string, Entry>();
    for (const entry of await listFolder(this.root, skipped, this.known)) {
      if (mayStay(entry, wanted.get(entry.path))) kept.set(entry.path, entry);
      else await fs.rm(fileAt(this.root, entry.path), RECURSIVELY).catch(unlessGone);
    }
    // Nothing here replaces a folder, so each parent is one also where names differ only by case.
    for (const entry of entries) {
      const file = fileAt(this.root, entry.path);
      const present = kept.get(entry.path);
      if (entry.kind === "file") await this.place(entry, file, present);
      else if (present) continue;
      else if (entry.kind === "folder") await fs.mkdir(file);
      else if (entry.kind === "link") await fs.symlink(Buffer.from(entry.target, "latin1"), file);
    }
    await fs.rm(this.staging, RECURSIVELY);
  }

  private async place({ slot, mode }: FileEntry, file: Buffer, present: Entry | undefined): Promise<void> {
    if (slot === undefined) {
      if (present?.kind === "file" && present.mode !== mode) await fs.chmod(file, mode);
      return;
    }
    const staged = `${this.staging}/${slot}`;
    await fs.chmod(staged, mode);
    await fs.rename(staged, file).catch(async (error: NodeJS.ErrnoException) => {
      if (error.code !== "EXDEV") throw error;
      await fs.rm(file, { force: true });
      await fs.copyFile(staged, file, fs.constants.COPYFILE_EXCL);
    });
  }
}

/** Fewer bytes, or none, if the file has fewer or is gone. */
export async function readRange(file: Buffer | string, offset: number, length: number): Promise<Buffer> {
  const handle = await fs.open(file).catch(unlessGone);
  if (!handle) return Buffer.alloc(0);
  try {
    const { buffer, bytesRead } = await handle.read(Buffer.allocUnsafe(length), 0, length, offset);
    return buffer.subarray(0, bytesRead);
  } finally {
    await handle.close();
  }
}

/** Throws unless each entry has a plain name of its own, in a folder that came before it. */
function byPath(entries: Entry[]): Map<string, Entry> {
  const found = new Map<string, Entry>();
  for (const entry of entries) {
    const { path } = entry;
    const isPlain = path.split("/").every((name) => !/^\.{0,2}$|[\u0100-\uffff]/.test(name));
    const hasFolder = !path.includes("/") || found.get(parentOf(path))?.kind === "folder";
    if (!isPlain || !hasFolder || found.has(path)) {
      throw new Error(`the listing has a path that no folder can hold: ${JSON.stringify(path)}`);
    }
    found.set(path, entry);
  }
  return found;
}

function mayStay(present: Entry, wanted: Entry | undefined): boolean {
  if (present.kind === "link") return wanted?.kind === "link" && wanted.target === present.target;
  return present.kind === wanted?.kind;
}
