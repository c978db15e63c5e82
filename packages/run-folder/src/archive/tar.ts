import fs from "node:fs";
import { errnoOf, messageOf, WardenError } from "@warden/protocol";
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
  yield Buffer.alloc(2 * BLOCK);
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
      extended = Pax.parse((await collect(read())).toString());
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
    if (chunk.length === 0) return;
    if (chunk.some((byte) => byte !== 0)) throw new Error(`the header at byte ${mark} is blank`);
    position += chunk.length;
  }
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
