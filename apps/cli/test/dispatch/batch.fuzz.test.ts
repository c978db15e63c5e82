import { decodeText, WardenError } from "@warden/base";
import { anyText, holds, mutatedBytes, outcomeOf } from "@warden/test-kit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { parseBatch } from "../../src/run/batch.ts";

const read = (bytes, defaults = {}) => parseBatch(decodeText(bytes, "jobs"), "jobs", defaults);

const spec = fc.oneof(
  fc.record({ prompt: anyText }),
  fc.record({ command: fc.array(anyText), name: anyText }),
);
const ENCODINGS = [
  (text) => Buffer.from(text),
  (text) => Buffer.from(`\ufeff${text}`),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
];

test("runs come back however the file was saved, and the daemon's complaint about one names its line", () => {
  const rows = fc.array(fc.oneof(spec, fc.constantFrom("", " \t")), { minLength: 1 });
  const saved = [fc.constantFrom("\n", "\r\n", "\r"), fc.constantFrom(...ENCODINGS)];
  const property = fc.property(spec, rows, ...saved, (last, earlier, newline, encode) => {
    const all = [...earlier, last];
    const text = all.map((row) => (typeof row === "string" ? row : JSON.stringify(row))).join(newline);
    const { specs, locate } = read(encode(text));
    expect(specs).toEqual(all.filter((row) => typeof row !== "string"));
    const complaint = new WardenError("bad_input", "no", "mend it", { index: specs.length - 1 });
    expect(locate(complaint).message).toBe(`jobs, line ${all.length}: no`);
  });
  holds(property);
});

test("damage within a line is named by that line, or leaves its neighbours as they were", () => {
  const line = '{"command": ["echo", "é \ufffd"], "tags": ["a"], "env": {"A": "1"}}';
  const defaults = { tags: ["all"], env: { B: "2" } };
  const whole = { command: ["echo", "é \ufffd"], tags: ["all", "a"], env: { A: "1", B: "2" } };
  const damaged = mutatedBytes(line).filter((bytes) => !/[\n\r]/.test(bytes));
  const property = fc.property(damaged, fc.constantFrom("\n", "\r\n", "\r"), (bytes, newline) => {
    const file = Buffer.concat([Buffer.from(line + newline), bytes, Buffer.from(newline + line)]);
    const { value: specs, error } = outcomeOf(() => read(file, defaults).specs);
    if (error) return void expect(`${error.code} ${error.message}`).toMatch(/^bad_input jobs, line 2: /);
    expect([specs[0], specs.at(-1)]).toEqual([whole, whole]);
    expect(specs).toHaveLength(bytes.toString().trim() === "" ? 2 : 3);
  });
  holds(property, 300);
});
