import { Readable } from "node:stream";
import { plainText } from "@warden/base";
import { LIMITS } from "@warden/protocol";
import { Redactor } from "@warden/secrets";
import { anyText, cutting, holds, mutatedBytes } from "@warden/test-kit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { TerminalText } from "../src/interactive/terminal-text.ts";
import { forEachLine } from "../src/process/lines.ts";
import { bounded } from "../src/record/bounded.ts";

async function linesOf(chunks, maxCharacters) {
  const lines = [];
  await forEachLine(Readable.from(chunks, { objectMode: false }), (line) => lines.push(line), maxCharacters);
  return lines;
}

test("a harness's lines are the same however its bytes arrive, and a long one is cut and spares the next", () => {
  const property = fc.asyncProperty(
    fc.array(anyText),
    cutting,
    fc.integer({ min: 1, max: 20 }),
    async (texts, cut, max) => {
      const text = texts.join("\n");
      const expected = text.split("\n").flatMap((line) => line.slice(0, max) || []);
      expect(await linesOf(cut(Buffer.from(text)), max)).toEqual(expected);
    },
  );
  return holds(property);
});

test("a harness's line is whole at the limit, and cut past it", async () => {
  const longest = Buffer.alloc(LIMITS.harnessLineCharacters, "x");
  const lines = await linesOf([longest, Buffer.from("\n"), longest, Buffer.from("more\nnext")], undefined);
  expect(lines.map(({ length }) => length)).toEqual([longest.length, longest.length, "next".length]);
});

const DRAWN =
  "\x1b]0;title\x07\x1b[?2004h$ make\r\n\x1b[1;32mok\x1b[0m 10%\r\x1b[Kok 100% é語\r\nab\b\bc\x1b[2C\x1b[1@x\x1bP+q\x1b\\\x1b[3;1Hdone\x1b(B\r\n";

test("a terminal's text holds no control code, and is the same however its bytes arrive", () => {
  const textOf = (chunks) => {
    const terminal = new TerminalText();
    return chunks.map((chunk) => terminal.write(chunk)).join("") + terminal.end();
  };
  const property = fc.property(mutatedBytes(DRAWN), cutting, (bytes, cut) => {
    const drawn = bytes.toString();
    const text = textOf([drawn]);
    expect(plainText(text)).toBe(text);
    expect(textOf(cut([...drawn]).map((characters) => characters.join("")))).toBe(text);
  });
  holds(property, 300);
});

test("an event is bounded whatever it holds, and is whole if it is small", () => {
  const long = fc.nat(3 * LIMITS.eventTextCharacters).map((length) => "x".repeat(length));
  const input = fc.array(fc.oneof(long, fc.array(long), fc.dictionary(long, long)));
  const large = fc.property(long, input, (text, input) => {
    const event = bounded({ text, input }, new Redactor([]));
    expect(event.text).toHaveLength(Math.min(text.length, LIMITS.eventTextCharacters));
    expect(JSON.stringify(event).length).toBeLessThan(LIMITS.eventCharacters + 1000);
  });
  holds(large, 30);
  const small = fc.property(fc.jsonValue({ maxDepth: 3 }), (input) => {
    expect(JSON.stringify(bounded({ input }, new Redactor([])))).toBe(JSON.stringify({ input }));
  });
  holds(small);
});
