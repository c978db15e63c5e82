import fs from "node:fs";
import path from "node:path";
import { plainSource, readRange } from "./byte-source.ts";
import type { Member } from "./tar.ts";

const { O_RDONLY, O_NOFOLLOW, O_NONBLOCK } = fs.constants;
/** A sandbox may have put a link or a pipe where a file is expected. */
export const PLAIN_FILE_ONLY = O_RDONLY | O_NOFOLLOW | O_NONBLOCK;

/** The files and links below `runs/relative`. A link is never followed; pipes and sockets hold nothing to keep. */
export async function folderMembers(runs: string, relative: string): Promise<Member[]> {
  const file = path.join(runs, relative);
  const stats = await fs.promises.lstat(file);
  const header = { path: relative, mode: stats.mode & 0o700, mtime: stats.mtime, size: 0 };
  if (stats.isSymbolicLink()) {
    const linkpath = await fs.promises.readlink(file);
    return [{ header: { ...header, type: "SymbolicLink", linkpath }, async *read() {} }];
  }
  if (stats.isFile()) {
    await fs.promises.access(file, fs.constants.R_OK);
    return [
      { header: { ...header, type: "File", size: stats.size }, read: () => readFile(file, stats.size) },
    ];
  }
  const members: Member[][] = [];
  for (const name of stats.isDirectory() ? (await fs.promises.readdir(file)).sort() : [])
    members.push(await folderMembers(runs, `${relative}/${name}`));
  return members.flat();
}

async function* readFile(file: string, size: number): AsyncGenerator<Buffer> {
  const source = plainSource(await fs.promises.open(file, PLAIN_FILE_ONLY));
  try {
    yield* readRange(source, 0, size);
  } finally {
    await source.close();
  }
}
