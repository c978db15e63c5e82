import fs from "node:fs";
import path from "node:path";
import { scratchDir } from "@warden/test-kit";
import { anyText, holds, mutatedBytes } from "@warden/test-kit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { BEFORE_FIRST_LINE, bytesOf, encodeCommit, unsealHeader } from "../src/format/line.ts";
import { scanLog } from "../src/log/scan.ts";
import { segmentName } from "../src/log/segments.ts";
import { decodeCursor, encodeCursor } from "../src/runs/cursor.ts";

const START = { segment: 1, offset: 0 };
const RECORDED = fs.readFileSync(
  new URL(
    "../../../apps/cli/test/fixtures/format-1/data/agents-db/closed/seg-000001.ndjson",
    import.meta.url,
  ),
);
const RECORDED_LINES = RECORDED.toString().trimEnd().split("\n");

function scan(folder, bytes, acknowledged) {
  fs.writeFileSync(path.join(folder, segmentName(1)), bytes);
  const lines = [];
  const options = { from: START, after: null, acknowledged, exact: true, onLine: (line) => lines.push(line) };
  return { ...scanLog(folder, options), lines };
}

const change = fc.record({
  op: fc.constant("put"),
  id: anyText,
  rev: fc.nat(),
  writer: anyText,
  value: fc.oneof(fc.jsonValue(), anyText, fc.constant("\ud800"), fc.constant({ a: 1, sum: "00000000" })),
});
const commits = fc.array(fc.array(change, { minLength: 1, maxLength: 3 }), { minLength: 1, maxLength: 4 });

function encodeAll(all) {
  const lines = [];
  for (const changes of all) {
    const last = lines.at(-1);
    const at = { segment: 1, offset: last?.nextOffset ?? 0 };
    lines.push(...encodeCommit(changes, last?.line ?? BEFORE_FIRST_LINE, at));
  }
  return lines;
}

test("any record comes back as it was written, and a write cut at any byte loses only its own commit", () => {
  const folder = scratchDir();
  const property = fc.property(commits, fc.nat(), (all, lost) => {
    const written = encodeAll(all);
    const bytes = bytesOf(written);
    const whole = scan(folder, bytes, written.length);
    expect(whole).toMatchObject({ findings: [], torn: false });
    expect(JSON.stringify(whole.lines.map(({ line: { id, value } }) => [id, value]))).toBe(
      JSON.stringify(all.flat().map(({ id, value }) => [id, value])),
    );

    const size = lost % bytes.length;
    const kept = written.findLast(({ line, nextOffset }) => line.end && nextOffset <= size);
    const [seq, offset] = [kept?.line.seq ?? 0, kept?.nextOffset ?? 0];
    const cut = scan(folder, bytes.subarray(0, size), seq);
    expect(cut).toMatchObject({ findings: [], seq, end: { offset }, torn: size > offset });
    expect(cut.lines).toHaveLength(seq);
  });
  holds(property, 50);
});

test("a line's header reads as it does in the whole line, whatever its names and its value look like", () => {
  const name = fc.oneof(anyText, fc.constantFrom("value", "feed", ',"value":{', '","feed":['));
  const feed = fc.option(fc.array(fc.dictionary(name, fc.jsonValue())), { nil: undefined });
  const extras = fc.record({ id: name, keys: fc.dictionary(name, name), unique: fc.array(name), feed });
  const property = fc.property(change, extras, (plain, extra) => {
    const [{ text }] = encodeCommit([{ ...plain, ...extra }], BEFORE_FIRST_LINE, START, { a: 1, feed: 2 });
    const headerOf = ({ value: _value, feed: _feed, ...header }) => JSON.stringify(header);
    expect(headerOf(unsealHeader(text))).toBe(headerOf(JSON.parse(text)));
    expect(unsealHeader(text.replace('"seq":1', '"seq":2'))).toBeNull();
  });
  holds(property, 200);
});

test("damage to a recorded segment is noticed, makes up no line, and loses no line that it left whole", () => {
  const folder = scratchDir();
  const count = RECORDED_LINES.length;
  const property = fc.property(mutatedBytes(RECORDED), (bytes) => {
    const { findings, seq, lines } = scan(folder, bytes, count);
    const texts = lines.map(({ text }) => text);
    const whole = bytes.toString().split("\n").slice(0, -1);
    expect(new Set(texts)).toEqual(new Set(whole.filter((text) => RECORDED_LINES.includes(text))));
    // Lines lost from the very end show as a count below the index's.
    if (findings.length === 0 && seq === count) expect(texts).toEqual(RECORDED_LINES);
  });
  holds(property, 150);
});

test("a cursor gives back its place, and a changed one that place or bad input", () => {
  const query = { by: "created", order: "descending" };
  holds(
    fc.property(anyText, (place) => decodeCursor({ ...query, cursor: encodeCursor(query, place) }) === place),
  );
  const place = "2030-01-31T09:00:00.000Z000001";
  const property = fc.property(mutatedBytes(encodeCursor(query, place)), (bytes) => {
    try {
      return decodeCursor({ ...query, cursor: bytes.toString() }) === place;
    } catch (error) {
      return error.code === "bad_input";
    }
  });
  holds(property);
});
