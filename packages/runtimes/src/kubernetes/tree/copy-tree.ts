import { createHash, type Hash } from "node:crypto";
import { type Entry, type FileEntry, HASH, type Piece, type Tree } from "./tree.ts";

const BATCH_BYTES = 1024 * 1024;
const BATCH_PIECES = 500;
const TRIES = 4;

type Slice = Piece & { slot: number };

/**
 * Makes `to` match `from`, sending only the files that differ. `to` is untouched until all of them have arrived.
 * A file that changes meanwhile is left as it was, unless it is git's own: then the copy begins again. Gives what
 * `from` listed.
 */
export async function copyTree(from: Tree, to: Tree): Promise<Entry[]> {
  for (let tries = 0; tries < TRIES; tries++) {
    const [entries, present] = await Promise.all([from.list(), to.list()]);
    const hashes = new Map(present.map((entry) => [entry.path, entry.kind === "file" && entry.hash]));
    const differing = entries.filter(
      (entry): entry is FileEntry => entry.kind === "file" && hashes.get(entry.path) !== entry.hash,
    );
    const slots = await transfer(differing, from, to);
    const torn = new Set(differing.map(({ path }) => path).filter((path) => !slots.has(path)));
    if ([...torn].some((path) => path.startsWith(".git/"))) continue;
    const settle = (entry: Entry): Entry => {
      if (torn.has(entry.path)) return { kind: "skipped", path: entry.path };
      return entry.kind === "file" ? { ...entry, slot: slots.get(entry.path) } : entry;
    };
    await to.adopt(entries.map(settle));
    return entries;
  }
  throw new Error("its repository kept changing while it was being copied");
}

/** Gives the slot of each file that arrived as it was listed. */
async function transfer(files: FileEntry[], from: Tree, to: Tree): Promise<Map<string, number>> {
  const slots = new Map<string, number>();
  let hash: Hash = createHash(HASH);
  for (const batch of batchesOf(files)) {
    const contents = await from.read(batch);
    const parts = batch.map(({ slot, path, offset, length }, index) => {
      const data = contents[index] ?? "";
      if (offset === 0) hash = createHash(HASH);
      hash.update(data, "base64");
      const file = files[slot];
      if (offset + length === file?.size && hash.digest("base64") === file.hash) slots.set(path, slot);
      return { slot, offset, data };
    });
    await to.stage(parts);
  }
  return slots;
}

function* batchesOf(files: FileEntry[]): Generator<Slice[]> {
  let batch: Slice[] = [];
  let room = BATCH_BYTES;
  for (const [slot, { path, size }] of files.entries()) {
    let offset = 0;
    do {
      const length = Math.min(room, size - offset);
      batch.push({ slot, path, offset, length });
      offset += length;
      room -= length;
      if (room === 0 || batch.length === BATCH_PIECES) {
        yield batch;
        [batch, room] = [[], BATCH_BYTES];
      }
    } while (offset < size);
  }
  if (batch.length > 0) yield batch;
}
