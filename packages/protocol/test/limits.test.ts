import fs from "node:fs";
import { exactSize, formatDuration } from "@warden/base";
import { expect, test } from "vitest";
import { LIMITS } from "../src/limits.ts";

const UNITS = { Bytes: exactSize, Ms: formatDuration, Characters: (count) => `${count} characters` };

test("docs/reference/operations/limits.md states each limit once, and as it is", () => {
  const page = fs.readFileSync(
    new URL("../../../docs/reference/operations/limits.md", import.meta.url),
    "utf8",
  );
  const stated = [...page.matchAll(/\| (\d[^|<]*?) (?:<!-- (\w+) --> )?(?=\|)/g)]
    .filter(([, figure, key]) => key || !/^4\d\d\b/.test(figure))
    .map(([, figure, key]) => `${key}: ${figure.replaceAll(",", "")}`);
  const actual = Object.entries(LIMITS).map(([key, limit]) => {
    const format = UNITS[/(Bytes|Ms|Characters)$/.exec(key)?.[1]] ?? String;
    return `${key}: ${format(limit)}`;
  });
  expect(stated.sort()).toEqual(actual.sort());
});
