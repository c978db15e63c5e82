import { holds, mutatedBytes, outcomeOf } from "@warden/test-kit/fuzz";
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
  holds(property);
});

test("no listing without the sentinel reads as a list of panes", () => {
  const row = fc.oneof(
    fc.string(),
    fc.nat().map((n) => `%${n} ${n} 0 run-${n}`),
  );
  holds(
    fc.property(fc.array(row), (rows) => {
      expect(() => parsePanes(rows)).toThrow(/^tmux listed/);
    }),
  );
});

test("of a damaged reply, every row becomes a pane or the whole listing is refused", () => {
  const rows = ["%0 812 0 warden-sentinel", "%1 815 0 run-a-1", "%2 820 1 run-b-1"];
  const said = `%sessions-changed\n%begin 1798217917 285 1\n${rows.join("\n")}\n%end 1798217917 285 1\n`;
  const property = fc.property(mutatedBytes(said), (bytes) => {
    for (const { lines } of new ReplyParser().push(bytes.toString())) {
      expect(bytes.toString()).toContain(lines.join("\n"));
      const { value: panes, error } = outcomeOf(() => parsePanes(lines));
      if (error) return void expect(error.message).toMatch(/^tmux listed/);
      expect(panes).toHaveLength(lines.filter((row) => !/^(\S+ ){3}warden-sentinel$/.test(row)).length);
    }
  });
  holds(property);
});
