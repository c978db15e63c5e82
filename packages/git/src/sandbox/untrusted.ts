import fs, { type FileHandle } from "node:fs/promises";
import path from "node:path";
import { errnoOf } from "@warden/base";
import { bytesOf, fileIn, type RawPath, raw } from "@warden/files";

export interface Entry {
  name: RawPath;
  kind: "folder" | "file" | "link";
}

const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK, O_DIRECTORY, COPYFILE_FICLONE } = fs.constants;
const IS_LINUX = process.platform === "linux";
const MACOS_NOFOLLOW_ANY = 0x20000000;
const NO_LINKS = O_RDONLY | O_NONBLOCK | (IS_LINUX ? O_NOFOLLOW : MACOS_NOFOLLOW_ANY);
/** It is gone, or is no longer what it was listed as. */
const CHANGED = new Set(["ENOENT", "ENOTDIR", "ELOOP", "EINVAL", "ENXIO"]);
const MAX_TEXT_BYTES = 64 * 1024;

/**
 * A folder that a sandbox can write, perhaps at this very moment. Each name is opened from its open parent, so no link
 * is followed, even one that is put in between two steps. Pipes and sockets are passed over.
 */
export class UntrustedFolder {
  private constructor(private readonly at: RawPath) {}

  /** `root` itself is trusted. Null if `relative` is not a plain folder below it. */
  static async visit<T>(
    root: string,
    relative: RawPath,
    use: (folder: UntrustedFolder) => Promise<T>,
  ): Promise<T | null> {
    const names = relative.split("/").filter((name) => name !== "" && name !== ".");
    if (names.includes("..")) return null;
    const descend = (folder: UntrustedFolder, [name, ...rest]: RawPath[]): Promise<T | null> =>
      name === undefined
        ? use(folder)
        : folder.open(name, O_DIRECTORY, (_handle, at) => descend(new UntrustedFolder(at), rest));
    return descend(new UntrustedFolder(raw(root)), names);
  }

  async entries(): Promise<Entry[]> {
    const listed = await unlessChanged(
      fs.readdir(bytesOf(this.at), { withFileTypes: true, encoding: "latin1" }),
    );
    return (listed ?? []).flatMap((entry) => {
      const kind = entry.isDirectory()
        ? "folder"
        : entry.isFile()
          ? "file"
          : entry.isSymbolicLink() && "link";
      return kind ? { name: entry.name, kind } : [];
    });
  }

  /** A link is copied as a link. A file keeps its time, by which git judges an index. */
  async copy({ name, kind }: Entry, target: RawPath): Promise<void> {
    if (kind === "link") {
      const destination = await unlessChanged(fs.readlink(bytesOf(`${this.at}/${name}`), "buffer"));
      if (destination) await fs.symlink(destination, bytesOf(target));
      return;
    }
    await this.open(name, 0, async (handle, at) => {
      const stats = await handle.stat();
      if (!stats.isFile()) return;
      await fs.copyFile(bytesOf(at), bytesOf(target), COPYFILE_FICLONE);
      // Never a set-uid file of the daemon's user.
      await fs.chmod(bytesOf(target), (stats.mode & 0o100) | 0o600);
      await fs.utimes(bytesOf(target), stats.atime, Math.floor(stats.mtimeMs / 1000));
    });
  }

  /** The start of a plain file. */
  readText(name: RawPath): Promise<RawPath | null> {
    return this.open(name, 0, async (handle) => {
      if (!(await handle.stat()).isFile()) return null;
      const { buffer, bytesRead } = await handle.read(Buffer.alloc(MAX_TEXT_BYTES));
      return buffer.toString("latin1", 0, bytesRead);
    });
  }

  private async open<T>(
    name: RawPath,
    flags: number,
    use: (handle: FileHandle, at: RawPath) => Promise<T>,
  ): Promise<T | null> {
    const file = `${this.at}/${name}`;
    const handle = await unlessChanged(fs.open(bytesOf(file), NO_LINKS | flags));
    if (!handle) return null;
    try {
      return await use(handle, IS_LINUX ? `/proc/self/fd/${handle.fd}` : file);
    } finally {
      await handle.close();
    }
  }
}

/** Copies files and links from below `root` to the same paths below `target`. What is missing or no such thing is passed over. */
export async function copyUntrusted(root: string, files: RawPath[], target: string): Promise<void> {
  const byFolder = new Map<RawPath, Set<RawPath>>();
  for (const file of files) {
    const folder = path.dirname(file);
    byFolder.set(folder, (byFolder.get(folder) ?? new Set<RawPath>()).add(path.basename(file)));
  }
  for (const [folder, names] of byFolder) {
    await fs.mkdir(fileIn(target, folder), { recursive: true });
    await UntrustedFolder.visit(root, folder, async (open) => {
      for (const entry of await open.entries()) {
        if (entry.kind !== "folder" && names.has(entry.name))
          await open.copy(entry, `${raw(target)}/${folder}/${entry.name}`);
      }
    });
  }
}

/** Copies the folder `relative` of `root` to `target`, if it is a plain one. */
export async function copyUntrustedFolder(root: string, relative: RawPath, target: string): Promise<void> {
  const pending = [""];
  for (const folder of pending) {
    await UntrustedFolder.visit(root, `${relative}/${folder}`, async (open) => {
      await fs.mkdir(fileIn(target, folder), { recursive: true });
      for (const entry of await open.entries()) {
        if (entry.kind === "folder") pending.push(`${folder}${entry.name}/`);
        else await open.copy(entry, `${raw(target)}/${folder}${entry.name}`);
      }
    });
  }
}

async function unlessChanged<T>(operation: Promise<T>): Promise<T | null> {
  try {
    return await operation;
  } catch (error) {
    if (CHANGED.has(errnoOf(error) ?? "")) return null;
    throw error;
  }
}
