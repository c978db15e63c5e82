import fc from "fast-check";
import { expect, test } from "vitest";
import { parsePanes } from "../src/panes.ts";
import { ReplyParser } from "../src/reply-parser.ts";

const line = fc.oneof(
  fc.string(),
  fc.constantFrom("%end", "%end 0 0 0", "%begin 0 0 0", "%error 0 0 0", "%exit", ""),
);
const reply = fc.record({ ok: fc.boolean(), lines: fc.array(line) });

test("replies come out whole however the stream is cut, and whatever their lines look like", () => {
  const property = fc.property(fc.array(reply), fc.array(fc.nat(40)), (replies, sizes) => {
    let rest = replies
      .flatMap(({ ok, lines }, n) => [
        "%sessions-changed",
        `%begin 7 ${n} 1`,
        ...lines,
        `%${ok ? "end" : "error"} 7 ${n} 1`,
      ])
      .map((text) => `${text}\n`)
      .join("");
    const parser = new ReplyParser();
    const parsed = [...sizes, rest.length].flatMap((size) => {
      const chunk = rest.slice(0, size);
      rest = rest.slice(size);
      return parser.push(chunk);
    });
    expect(parsed).toEqual(replies);
  });
  fc.assert(property, { seed: 1 });
});

test("no listing without the sentinel reads as a list of panes", () => {
  const row = fc.oneof(
    fc.string(),
    fc.nat().map((n) => `%${n} ${n} 0 run-${n}`),
  );
  fc.assert(
    fc.property(fc.array(row), (rows) => {
      expect(() => parsePanes(rows)).toThrow(/^tmux listed/);
    }),
    { seed: 1 },
  );
});
