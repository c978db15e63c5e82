import fs from "node:fs";
import { badInput, decodeText, errnoOf, exactSize, messageOf, WardenError } from "@warden/base";
import { LIMITS } from "@warden/protocol";

const PROBLEMS: Record<string, string> = { ENOENT: "there is no such file", EISDIR: "it is a directory" };
const BYTE_ORDER_MARK_BYTES = 3;
const KINDS = {
  text: {
    maxBytes: LIMITS.promptBytes,
    nextStep: "leave the long part in a file, and tell the agent its path",
  },
  tasks: { maxBytes: LIMITS.promptBytes, nextStep: "split it into several task files" },
  batch: { maxBytes: LIMITS.bodyBytes, nextStep: "split it into several batches" },
};

export function sourceName(file: string): string {
  return file === "-" ? "standard input" : file;
}

/** The text of a file, or of standard input for `-`. */
export async function readInput(file: string, kind: keyof typeof KINDS = "text"): Promise<string> {
  const { maxBytes, nextStep } = KINDS[kind];
  const bytes = await readUpTo(file, maxBytes + BYTE_ORDER_MARK_BYTES);
  const text = bytes && decodeText(bytes, sourceName(file));
  if (text !== null && Buffer.byteLength(text) <= maxBytes) return text;
  const what = `${sourceName(file)} is larger than the limit of ${exactSize(maxBytes)}`;
  throw new WardenError("too_large", what, nextStep);
}

/** Null if there is more. */
async function readUpTo(file: string, maxBytes: number): Promise<Buffer | null> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === "-" ? process.stdin : fs.createReadStream(file)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > maxBytes) return null;
    }
  } catch (error) {
    const problem = PROBLEMS[errnoOf(error) ?? ""] ?? messageOf(error);
    throw badInput(
      `cannot read ${sourceName(file)}: ${problem}`,
      "give a file's path, or - for standard input",
    );
  }
  return Buffer.concat(chunks);
}
