import { expect, test } from "vitest";
import { quoteLog, quoteText } from "../src/quote.ts";

test("a text keeps its start and a log its end, and neither can close its block or steer a terminal", () => {
  expect(quoteText("a\n```\n\x1b[31mb")).toBe("````text\na\n```\nb\n````");
  expect(quoteText("0123456789", 4)).toBe(
    "```text\n012…\n```\n(These are the first 4 of its 10 characters.)",
  );
  expect(quoteLog("0123456789", 4)).toBe("```text\n6789\n```\n(These are its last 4 characters.)");
});

test("no word of a quotation begins with an at sign, also where a log is cut", () => {
  expect(quoteText('@a (@b) @"c d" me@example.invalid')).toMatch(
    /^```text\n\\@a \(\\@b\) \\@"c d" me@example.invalid\n```\n\(A backslash/,
  );
  expect(quoteLog("me@/etc", 5)).toContain("\n\\@/etc\n");
});
