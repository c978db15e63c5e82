import fs from "node:fs";
import { errnoOf, messageOf, WardenError } from "@warden/base";
import { Header, type HeaderData } from "tar/header";
import { Pax } from "tar/pax";
import { type ByteSource, collect, gzipSource, plainSource, readRange } from "./byte-source.ts";

/** One file or link of a bundle. */
export interface Member {
  header: HeaderData & { path: string; size: number };
  /** Once, and before the next member is asked for. */
  read(start?: number): AsyncGenerator<Buffer>;
}

const BLOCK = 512;
const END_MARK = 2 * BLOCK;
/** The program `tar` pads an archive to a multiple of this. */
const RECORD = 20 * BLOCK;

/**
 * Yields nothing if the file does not exist. The library's own parser reads every byte, and takes a tar that was cut
 * between two members for a whole one; this walk seeks, and reaches the end mark or throws.
 */
export async function* readTar(file: string, isCompressed = file.endsWith(".gz")): AsyncGenerator<Member> {
  const handle = await fs.promises.open(file).catch((error: unknown) => {
    if (errnoOf(error) !== "ENOENT") throw error;
  });
  if (!handle) return;
  const source = (isCompressed ? gzipSource : plainSource)(handle);
  try {
    yield* walk(source, file);
  } catch (error) {
    throw damaged(file, error);
  } finally {
    await source.close();
  }
}

export async function* encodeTar(members: AsyncIterable<Member>): AsyncGenerator<Buffer> {
  for await (const { header, read } of members) {
    const block = Buffer.alloc(BLOCK);
    if (new Header(header).encode(block)) yield new Pax(header).encode();
    yield block;
    yield* read();
    if (header.size % BLOCK > 0) yield Buffer.alloc(padded(header.size) - header.size);
  }
  yield Buffer.alloc(END_MARK);
}

async function* walk(source: ByteSource, file: string): AsyncGenerator<Member> {
  let extended: Pax | undefined;
  for (let position = 0; ; ) {
    const header = new Header(await collect(readRange(source, position, position + BLOCK)), 0, extended);
    if (header.nullBlock) return assertEnd(source, position);
    if (!header.cksumValid) throw new Error(`the header at byte ${position} is not valid`);
    const { size = 0, type, mode, mtime } = header;
    const begin = position + BLOCK;
    position = begin + padded(size);
    async function* read(start = 0): AsyncGenerator<Buffer> {
      try {
        yield* readRange(source, begin + start, begin + size);
      } catch (error) {
        throw damaged(file, error);
      }
    }
    if (type === "ExtendedHeader") {
      extended = parsePax(await collect(read()));
      continue;
    }
    const path = extended?.path ?? header.path ?? "";
    const linkpath = extended?.linkpath ?? (header.linkpath || undefined);
    extended = undefined;
    yield { header: { path, size, type, mode, mtime, linkpath }, read };
  }
}

/** A header that was wiped looks like the end mark. Reading on also has gzip check its sum. */
async function assertEnd(source: ByteSource, mark: number): Promise<void> {
  for (let position = mark; ; ) {
    const chunk = await source.at(position, BLOCK);
    if (chunk.length === 0 && (position === mark + END_MARK || position % RECORD === 0)) return;
    if (chunk.length === 0) throw new Error(`what follows byte ${mark} is not an end mark`);
    if (chunk.some((byte) => byte !== 0)) throw new Error(`the header at byte ${mark} is blank`);
    position += chunk.length;
  }
}

/** The library splits the records at newlines, and so loses a name that holds one. Each begins with its length. */
function parsePax(bytes: Buffer): Pax {
  const pax = Pax.parse(bytes.toString());
  for (let start = 0; start < bytes.length; ) {
    const length = Number.parseInt(bytes.toString("latin1", start, start + 20), 10);
    if (!(length > 0)) throw new Error("an extended header is not valid");
    const [, key, name] =
      /^\d+ (path|linkpath)=(.*)\n$/s.exec(bytes.toString("utf8", start, start + length)) ?? [];
    if (key) pax[key as "path" | "linkpath"] = name;
    start += length;
  }
  return pax;
}

function padded(size: number): number {
  return Math.ceil(size / BLOCK) * BLOCK;
}

function damaged(file: string, cause: unknown): WardenError {
  if (cause instanceof WardenError) return cause;
  return new WardenError(
    "internal",
    `${file} is damaged: ${messageOf(cause)}`,
    "restore it from a backup, or move it out of the archive and take what is left with `tar -xif`",
    { cause },
  );
}
