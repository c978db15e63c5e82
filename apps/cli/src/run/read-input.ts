import fs from "node:fs";
import { badInput, decodeText, errnoOf, formatSize, LIMITS, messageOf, WardenError } from "@warden/protocol";

// UTF-16 takes twice the room.
const MAX_BYTES = 2 * LIMITS.bodyBytes;
const PROBLEMS: Record<string, string> = { ENOENT: "there is no such file", EISDIR: "it is a directory" };

export function sourceName(file: string): string {
  return file === "-" ? "standard input" : file;
}

/** The text of a file, or of standard input for `-`. */
export async function readInput(file: string): Promise<string> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of file === "-" ? process.stdin : fs.createReadStream(file)) {
      chunks.push(chunk);
      size += chunk.length;
      if (size > MAX_BYTES) break;
    }
  } catch (error) {
    const problem = PROBLEMS[errnoOf(error) ?? ""] ?? messageOf(error);
    throw badInput(
      `cannot read ${sourceName(file)}: ${problem}`,
      "give a file's path, or - for standard input",
    );
  }
  if (size > MAX_BYTES) {
    const what = `${sourceName(file)} is larger than the limit of ${formatSize(LIMITS.bodyBytes)}`;
    throw new WardenError("too_large", what, "split it into several");
  }
  return decodeText(Buffer.concat(chunks), sourceName(file));
}
