import { Readable } from "node:stream";
import { visibleText } from "@warden/base";
import { paint, type Style } from "../terminal/style.ts";

const HUNK_STYLES: Record<string, Style> = { "+": "green", "-": "red", "@": "cyan" };

/** In colour, and with control characters spelled out, so that no line can hide itself or another from a reviewer. */
export async function* diffForTerminal(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<string> {
  let part: "stat" | "header" | "hunk" = "stat";
  let unfinished = "";
  for await (const text of Readable.from(chunks, { objectMode: false }).setEncoding("utf8")) {
    const lines = `${unfinished}${text}`.split("\n");
    unfinished = lines.pop() ?? "";
    let shown = "";
    for (const line of lines) {
      if (line.startsWith("diff --git ")) part = "header";
      else if (line.startsWith("@@")) part = "hunk";
      const style = part === "header" ? "bold" : part === "hunk" ? HUNK_STYLES[line.charAt(0)] : null;
      shown += `${paint(style ?? null, visibleText(line.replace(/\r$/, "")))}\n`;
    }
    yield shown;
  }
  yield visibleText(unfinished);
}
