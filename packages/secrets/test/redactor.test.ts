import fc from "fast-check";
import { expect, test } from "vitest";
import { Redactor, redact, type Secret } from "../src/index.ts";

const named = (...values: string[]): Secret[] => values.map((value) => ({ name: "a test's", value }));

test("a secret is caught as it is, in JSON, in JSON within JSON and in a URL", () => {
  const value = 'hush"é/&\\hush';
  const json = JSON.stringify(value);
  const texts = [value, json, JSON.stringify(json), encodeURIComponent(value), json.replace("é", "\\u00e9")];
  for (const text of texts) expect(redact(text, named(value))).toMatch(/^[\\"]*\[redacted\][\\"]*$/);
});

test("secrets that overlap or hold one another leave nothing behind", () => {
  expect(redact("<abcdefghijkl>", named("abcdefgh", "efghijkl", "cdefghij"))).toBe("<[redacted]>");
});

test("a stream gives the same bytes wherever it is split", () => {
  const word = (maxLength: number) =>
    fc.string({ unit: fc.constantFrom("a", "b", "é"), minLength: 2, maxLength });
  fc.assert(
    fc.property(fc.array(word(5), { maxLength: 3 }), word(40), fc.nat(6), (values, text, size) => {
      const redactor = new Redactor(named(...values));
      const bytes = Buffer.from(text);
      const through = (style: "mark" | "stars"): Buffer => {
        const stream = redactor.stream(style);
        const chunks: Buffer[] = [];
        for (let at = 0; at < bytes.length; at += size + 1)
          chunks.push(stream.write(bytes.subarray(at, at + size + 1)));
        return Buffer.concat([...chunks, stream.end()]);
      };
      expect(String(through("mark"))).toBe(redactor.text(text));
      expect(through("stars").length).toBe(bytes.length);
      for (const value of values) expect(String(through("stars"))).not.toContain(value);
    }),
    { numRuns: 2000 },
  );
});

test("a stream holds back only what may begin a secret, and passes any byte", () => {
  const stream = new Redactor(named("hush-value")).stream();
  expect(stream.write(Buffer.from([0xff, 0, 0xc3]))).toEqual(Buffer.from([0xff, 0, 0xc3]));
  expect(String(stream.write("ready> "))).toBe("ready> ");
  expect(String(stream.write("a hush"))).toBe("a ");
  expect(String(stream.write("ed hu"))).toBe("hushed ");
  expect(String(stream.end())).toBe("hu");
});

test("data keeps its shape", () => {
  const data = { id: 12345678, list: ["pin 12345678", null] };
  expect(new Redactor(named("12345678")).data(data)).toEqual({
    id: 12345678,
    list: ["pin [redacted]", null],
  });
});
