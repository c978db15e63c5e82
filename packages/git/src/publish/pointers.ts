import fs from "node:fs";
import type { Git } from "../command/git.ts";
import { findLargeFileStore, largeFileIn } from "../remote/large-files.ts";
import { type NewObject, readObjects } from "./objects.ts";

/** A file whose content Git LFS keeps, and would push. */
export interface Pointer {
  object: NewObject;
  sha256: string;
  /** Where the content is, and its size. */
  file: string;
  size: number;
}

const MAX_POINTER_BYTES = 1024;
const POINTER = /^\s*version https?:\/\/\S+\r?\n(?:.*\r?\n)*?oid sha256:([0-9a-f]{64})/;

/** Leaves out a pointer whose content is not on this machine, since no push from here can publish that. */
export async function findPointers(git: Git, files: NewObject[]): Promise<Pointer[]> {
  const texts = new Map<NewObject, string>();
  await readObjects(
    git,
    files.filter(({ size }) => size <= MAX_POINTER_BYTES),
    (object, piece) => texts.set(object, (texts.get(object) ?? "") + piece.toString("latin1")),
  );
  const pointers: Pointer[] = [];
  let store: string | undefined;
  for (const [object, text] of texts) {
    const sha256 = POINTER.exec(text)?.[1];
    if (!sha256) continue;
    store ??= await findLargeFileStore(git);
    const file = largeFileIn(store, sha256);
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (stats) pointers.push({ object, sha256, file, size: stats.size });
  }
  return pointers;
}
