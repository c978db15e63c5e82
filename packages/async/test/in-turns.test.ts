import { expect, test } from "vitest";
import { inTurns } from "../src/index.ts";

test("other work gets in before a long list is through, and every item comes in order", async () => {
  const items = Array.from({ length: 1000 }, (_, nth) => nth);
  const seen = [];
  const seenByOther = new Promise((resolve) => setImmediate(() => resolve(seen.length)));
  for await (const item of inTurns(items)) seen.push(item);
  expect(seen).toEqual(items);
  expect(await seenByOther).toBeLessThan(items.length);
});
