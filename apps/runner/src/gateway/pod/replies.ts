import { readLines } from "@warden/files";
import type { CountedReply } from "@warden/gateway";

/** The replies in a pod gateway's log from `read` on. It moves `read` past each. */
export function* newReplies(file: string, read: { offset: number }): Generator<CountedReply> {
  for (let lines = readLines(file, read.offset); lines.length > 0; lines = readLines(file, read.offset)) {
    for (const { text, end } of lines) {
      read.offset = end;
      yield JSON.parse(text);
    }
  }
}
