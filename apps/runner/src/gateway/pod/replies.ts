import { readLines } from "@warden/files";
import type { CountedReply } from "@warden/gateway";

/** The replies in one of a pod gateway's logs from `read` on. It moves `read` past each. */
export function* newReplies<Reply = CountedReply>(file: string, read: { offset: number }): Generator<Reply> {
  for (let lines = readLines(file, read.offset); lines.length > 0; lines = readLines(file, read.offset)) {
    for (const { text, end } of lines) {
      read.offset = end;
      yield JSON.parse(text);
    }
  }
}
