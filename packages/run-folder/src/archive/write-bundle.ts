import { createHash, type Hash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { WardenError } from "@warden/base";
import { PRIVATE_FILE, PRIVATE_FOLDER, syncPath } from "@warden/files";
import type { Bundle } from "./bundles.ts";
import { CHUNK_BYTES } from "./byte-source.ts";
import { encodeTar, type Member, readTar } from "./tar.ts";

/**
 * Replaces a bundle with one that holds `additions` and all that it held, and returns its file. The new one takes its
 * place only once it is on disk and has been read back, so a crash leaves the old or the new.
 */
export async function writeBundle(
  bundle: Bundle,
  additions: Member[],
  { compress, signal }: { compress: boolean; signal: AbortSignal },
): Promise<string> {
  const { plain, compressed, draft } = bundle;
  const isCompressed = compress || fs.existsSync(compressed);
  const target = isCompressed ? compressed : plain;
  const dir = path.dirname(target);
  if (await fs.promises.mkdir(dir, { recursive: true, mode: PRIVATE_FOLDER }))
    await syncPath(path.dirname(dir));
  try {
    const written = createHash("sha256");
    const members = hashed(firstOfEachPath([additions, readTar(plain), readTar(compressed)]), written);
    const output = fs.createWriteStream(draft, {
      fd: fs.openSync(draft, "w", PRIVATE_FILE),
      highWaterMark: CHUNK_BYTES,
    });
    if (isCompressed)
      await pipeline(encodeTar(members), createGzip({ chunkSize: CHUNK_BYTES }), output, { signal });
    else await pipeline(encodeTar(members), output, { signal });
    await syncPath(draft);
    await verify(draft, isCompressed, written.digest("hex"), signal);
    await fs.promises.rename(draft, target);
  } catch (error) {
    await fs.promises.rm(draft, { force: true });
    throw error;
  }
  await syncPath(dir);
  if (isCompressed) await fs.promises.rm(plain, { force: true });
  return target;
}

async function verify(
  draft: string,
  isCompressed: boolean,
  expected: string,
  signal: AbortSignal,
): Promise<void> {
  const found = createHash("sha256");
  for await (const { read } of hashed(readTar(draft, isCompressed), found))
    for await (const _chunk of read()) signal.throwIfAborted();
  signal.throwIfAborted();
  if (found.digest("hex") === expected) return;
  throw new WardenError(
    "internal",
    `${draft} did not read back as it was written, so the originals are kept`,
    "check that disk, then run `warden archive`",
  );
}

async function* firstOfEachPath(
  sources: (Iterable<Member> | AsyncIterable<Member>)[],
): AsyncGenerator<Member> {
  const seen = new Set<string>();
  for (const source of sources) {
    for await (const member of source) {
      if (!seen.has(member.header.path)) yield member;
      seen.add(member.header.path);
    }
  }
}

async function* hashed(members: AsyncIterable<Member>, hash: Hash): AsyncGenerator<Member> {
  for await (const { header, read } of members) {
    hash.update(JSON.stringify([header.path, header.type, header.size, header.linkpath]));
    yield {
      header,
      async *read() {
        for await (const chunk of read()) {
          hash.update(chunk);
          yield chunk;
        }
      },
    };
  }
}
