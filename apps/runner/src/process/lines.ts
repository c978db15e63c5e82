import type { Readable } from "node:stream";
import { LIMITS } from "@warden/protocol";

/**
 * Resolves when the stream closes. A line past the limit is cut there, and the rest of it dropped.
 * Not `readline`, which also splits at characters that JSON text may hold.
 */
export function forEachLine(
  stream: Readable,
  onLine: (line: string) => void,
  maxCharacters: number = LIMITS.harnessLineCharacters,
): Promise<void> {
  let partial = "";
  function flush(): void {
    if (partial !== "") onLine(partial);
    partial = "";
  }

  stream.setEncoding("utf8");
  stream.on("data", (chunk: string) => {
    for (const [index, piece] of chunk.split("\n").entries()) {
      if (index > 0) flush();
      partial += piece.slice(0, maxCharacters - partial.length);
    }
  });
  // A failed read ends in `close` as well.
  stream.on("error", () => {});
  return new Promise<void>((resolve) => stream.once("close", resolve)).then(flush);
}
