import type { Readable } from "node:stream";

// Above any picture that a tool returns, and low enough that output with no newline cannot exhaust memory.
const MAX_LINE_CHARACTERS = 32 * 1024 * 1024;

/** Resolves when the stream closes. Not `readline`, which also splits at characters that JSON text may hold. */
export function forEachLine(stream: Readable, onLine: (line: string) => void): Promise<void> {
  let partial = "";
  function flush(): void {
    if (partial !== "") onLine(partial);
    partial = "";
  }

  stream.setEncoding("utf8");
  stream.on("data", (chunk: string) => {
    for (const [index, piece] of chunk.split("\n").entries()) {
      if (index > 0) flush();
      partial += piece;
    }
    if (partial.length > MAX_LINE_CHARACTERS) flush();
  });
  // A failed read ends in `close` as well.
  stream.on("error", () => {});
  return new Promise<void>((resolve) => stream.once("close", resolve)).then(flush);
}
