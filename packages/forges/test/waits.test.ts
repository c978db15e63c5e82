import { expect, test } from "vitest";
import { nextWriteAt, secondsToWait } from "../src/client/waits.ts";

const NOW = Date.parse("2030-01-01T00:00:00Z");

test.each([
  [403, { "retry-after": "7" }, 7],
  [429, { "retry-after": "0" }, 1],
  [429, { "retry-after": "Tue, 01 Jan 2030 00:00:30 GMT" }, 30],
  [429, { "retry-after": "soon" }, 60],
  [429, {}, 60],
  [429, { "x-ratelimit-remaining": "0" }, null],
  [403, {}, null],
  [503, { "retry-after": "7" }, null],
])("%i with %j asks for %s seconds", (status, headers, seconds) => {
  expect(secondsToWait({ status, headers }, NOW)).toBe(seconds);
});

test("the 501st write is due an hour after the first", () => {
  const writes = Array.from({ length: 500 }, (_, index) => NOW + index);
  expect([nextWriteAt(writes.slice(1)), nextWriteAt(writes)]).toEqual([0, NOW + 3_600_000]);
});
