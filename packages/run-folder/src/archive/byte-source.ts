import type { FileHandle } from "node:fs/promises";
import { createGunzip } from "node:zlib";

/** Bytes that are read forwards. */
export interface ByteSource {
  /** Some of the bytes from `position` on, more or fewer than `wanted`; none at the end. The position never goes back. */
  at(position: number, wanted: number): Promise<Buffer>;
  close(): Promise<void>;
}

export const CHUNK_BYTES = 1024 * 1024;
/** Enough for the small files of a few runs, in one read. */
const READ_AHEAD_BYTES = 64 * 1024;

/** Seeks past what is not wanted. With `reused`, each read overwrites the one before. */
export function plainSource(file: FileHandle, reused?: Buffer): ByteSource {
  let start = 0;
  let chunk: Buffer = Buffer.alloc(0);
  return {
    async at(position, wanted) {
      if (position >= start + chunk.length) {
        const buffer =
          reused ?? Buffer.allocUnsafe(Math.min(Math.max(wanted, READ_AHEAD_BYTES), CHUNK_BYTES));
        const { bytesRead } = await file.read(buffer, 0, buffer.length, position);
        [start, chunk] = [position, buffer.subarray(0, bytesRead)];
      }
      return chunk.subarray(position - start);
    },
    close: () => file.close(),
  };
}

export function gzipSource(file: FileHandle): ByteSource {
  const gunzip = createGunzip({ chunkSize: CHUNK_BYTES });
  const input = file.createReadStream({ highWaterMark: CHUNK_BYTES });
  input.on("error", (error) => gunzip.destroy(error)).pipe(gunzip);
  const chunks: AsyncIterator<Buffer> = gunzip[Symbol.asyncIterator]();
  let start = 0;
  let chunk: Buffer = Buffer.alloc(0);
  return {
    async at(position) {
      while (position >= start + chunk.length) {
        const next = await chunks.next();
        if (next.done) break;
        [start, chunk] = [start + chunk.length, next.value];
      }
      return chunk.subarray(position - start);
    },
    close() {
      input.destroy();
      gunzip.destroy();
      return file.close();
    },
  };
}

/** Exactly the bytes from `start` up to `end`, or an error. */
export async function* readRange(source: ByteSource, start: number, end: number): AsyncGenerator<Buffer> {
  for (let position = start; position < end; ) {
    const chunk = (await source.at(position, end - position)).subarray(0, end - position);
    if (chunk.length === 0) throw new Error("it ends too soon");
    position += chunk.length;
    yield chunk;
  }
}

export async function collect(chunks: AsyncIterable<Buffer>): Promise<Buffer> {
  const all: Buffer[] = [];
  for await (const chunk of chunks) all.push(chunk);
  return Buffer.concat(all);
}
