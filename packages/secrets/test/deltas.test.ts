import { expect, test } from "vitest";
import { DeltaRedactor, Redactor, searchForSecrets } from "../src/index.ts";

const SECRET = { name: "a test's", value: 'ZQX"1729#4104/ZQX' };
const TEXT = `the key is ${SECRET.value}, my friend`;
const piecesOf = (text: string, size: number): string[] => text.match(new RegExp(`.{1,${size}}`, "g")) ?? [];

test.each([1, 2, 3, 5, 8, 13, 20])("deltas of %i characters give away three at most", (size) => {
  const lines = new DeltaRedactor(new Redactor([SECRET]));
  let partial = "";
  const written = piecesOf(TEXT, size).map((delta) => {
    partial += delta;
    // Another text arrives in between.
    expect(lines.line('{"delta": "aside"}')).toBe('{"delta": "aside"}');
    return JSON.parse(lines.line(JSON.stringify({ event: { delta }, partial })));
  });
  expect(written.map(({ event }) => event.delta).join("")).toMatch(
    /^the key is (Z|ZQ|ZQX)?(\[redacted\])+, my friend$/,
  );
  for (const { partial } of written) expect(partial).not.toMatch(/["\d]/);
});

test("a search finds a secret across chunks, and no other", async () => {
  const other = { name: "another", value: "not in the text" };
  expect(await searchForSecrets(piecesOf(JSON.stringify(TEXT), 4), [other, SECRET])).toEqual([SECRET]);
});
