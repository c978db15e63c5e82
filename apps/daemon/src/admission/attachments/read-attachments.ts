import fs from "node:fs/promises";
import path from "node:path";
import { badInput, errnoOf, exactSize, messageOf } from "@warden/base";
import { LIMITS } from "@warden/protocol";
import type { Attachment } from "@warden/run-folder";

export interface AttachedFile extends Attachment {
  content: Buffer;
}

/** Opens a file that a request names, or refuses one that its sender may not read. */
export type OpenAttachment = (given: string) => Promise<fs.FileHandle>;

/** How the kinds of image that every provider takes begin. */
const IMAGE_TYPES: [type: string, start: RegExp][] = [
  ["image/png", /^\x89PNG\r\n/],
  ["image/jpeg", /^\xff\xd8\xff/],
  ["image/gif", /^GIF8[79]a/],
  ["image/webp", /^RIFF.{4}WEBP/s],
];
const MAX_NAME = 60;

/** Makes the reader for one request, which reads each file once however many of its runs name it. */
export function createAttachmentReader(open: OpenAttachment): (paths: string[]) => Promise<AttachedFile[]> {
  const contents = new Map<string, Buffer>();
  let totalBytes = 0;
  return async (paths) => {
    const files: AttachedFile[] = [];
    for (const given of new Set(paths)) {
      const content = contents.get(given) ?? (await readFile(given, open));
      if (!contents.has(given)) totalBytes += content.length;
      contents.set(given, content);
      if (totalBytes > LIMITS.requestAttachmentBytes) {
        const limit = exactSize(LIMITS.requestAttachmentBytes);
        throw badInput(
          `the files attached to one request must be at most ${limit} together`,
          "leave some out",
        );
      }
      files.push({ name: freeName(given, files), imageType: imageTypeOf(content), content });
    }
    return files;
  };
}

/** `cwd` is null for a request that comes from no directory. */
export function openFrom(cwd: string | null): OpenAttachment {
  return async (given) => {
    if (cwd === null && !path.isAbsolute(given))
      throw badInput(
        `the path "${given}" is relative, and this request comes from no directory`,
        "give an absolute path",
      );
    // Opening a named pipe would otherwise wait for its writer.
    const flags = fs.constants.O_RDONLY | fs.constants.O_NONBLOCK;
    return fs.open(path.resolve(cwd ?? "/", given), flags).catch((error: unknown) => {
      const problem = errnoOf(error) === "ENOENT" ? "does not exist" : `cannot be read: ${messageOf(error)}`;
      throw badInput(`the attachment ${given} ${problem}`, "give --attach a file that you can read");
    });
  };
}

async function readFile(given: string, open: OpenAttachment): Promise<Buffer> {
  const handle = await open(given);
  try {
    const stats = await handle.stat();
    if (!stats.isFile()) {
      const kind = stats.isDirectory() ? "a folder" : "not a plain file";
      throw badInput(`the attachment ${given} is ${kind}`, "give each file an --attach of its own");
    }
    if (stats.size > LIMITS.attachmentBytes) {
      const limit = exactSize(LIMITS.attachmentBytes);
      throw badInput(`the attachment ${given} is larger than ${limit}`, "attach the part that matters");
    }
    const { buffer, bytesRead } = await handle.read(Buffer.alloc(stats.size), 0, stats.size, 0);
    return buffer.subarray(0, bytesRead);
  } finally {
    await handle.close();
  }
}

/** A larger image is only named, and the harness's own tool scales it down when the agent reads it. */
function imageTypeOf(content: Buffer): string | null {
  if (content.length > LIMITS.imageBytes) return null;
  const start = content.toString("latin1", 0, 12);
  return IMAGE_TYPES.find(([, pattern]) => pattern.test(start))?.[0] ?? null;
}

/** The name goes into prompts and arguments, so it keeps only characters that need no quoting. */
function freeName(given: string, taken: Attachment[]): string {
  const plain = [...path.basename(given).replace(/[^\p{L}\p{N}._-]/gu, "_")].slice(-MAX_NAME).join("");
  const isTaken = (name: string): boolean =>
    taken.some((each) => each.name.toLowerCase() === name.toLowerCase());
  let name = plain;
  for (let count = 2; isTaken(name); count++) name = `${count}-${plain}`;
  return name;
}
