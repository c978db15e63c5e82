import { expect, test } from "vitest";
import { parseProjectFile } from "../src/project-file.ts";

const parse = (text: string) => parseProjectFile(Buffer.from(text), "here");
const SAMPLE =
  "# Ours\nsetup: |\n  npm ci\n  make\ncheck: true\ncopy: .env\ntimeout: 2m\nmax_usd:\nallow: [Bash]\n";

test.each([
  ["as it is", SAMPLE],
  ["with a BOM and CRLF", `\ufeff${SAMPLE.replaceAll("\n", "\r\n")}`],
  ["with lone CRs", SAMPLE.replaceAll("\n", "\r")],
])("a project's file is read %s", (_how, text) => {
  expect(parse(text)).toEqual({
    settings: { setup: "npm ci\nmake\n", check: "true", copy: [".env"], timeout: 120_000 },
    leftOut: [{ key: "allow", line: 9 }],
  });
});

test("one with nothing but comments has no settings", () => {
  expect(parse("# Nothing yet\n")).toEqual({ settings: {}, leftOut: [] });
});

test.each([
  ["setup: a\nchekc: b\n", /line 2, here: "chekc" is not a known key.*check/],
  ["copy:\n  - .env\n  - ../secret\n", /line 3, here: .*inside the repository/],
  ["setup: a\ncopy:\n  - *.env\n", /line 3, here: .*in quotes/],
  ["\n\nmax_usd: lots\n", /line 3, here: "max_usd" must be a number/],
  ["check: a\ncheck: b\n", /line 2, here: it is not valid YAML/],
  ["# A list\n- a\n", /line 2, here: the whole must be an object/],
])("the error for %j names its line", (text, error) => {
  expect(() => parse(text)).toThrow(error);
});
