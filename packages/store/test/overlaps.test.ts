import { scratchDir } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { change, EVERY_RUN, openAt } from "./support/runs.ts";

test("a listing by two filters stays exact while closed runs join it and leave it", async () => {
  const store = await openAt(scratchDir());
  onTestFinished(() => store.close());
  const tagged = new Set();
  const numbers = (from, to, step = 1) =>
    Array.from({ length: (to - from) / step }, (_, nth) => `r${1000 + from + nth * step}`);
  async function saveAndCompare(ids, rev, isTagged) {
    const keys = isTagged ? { "tag:a": "" } : {};
    await store.saveRuns(ids.map((id) => change(id, rev, { closed: true, keys })));
    for (const id of ids) isTagged ? tagged.add(id) : tagged.delete(id);
    for (const order of ["ascending", "descending"]) {
      const listed = [];
      for (let cursor: string | null | undefined; cursor !== null; ) {
        const page = await store.listRuns({ ...EVERY_RUN, having: ["tag:a"], order, limit: 64, cursor });
        expect(page.total).toBe(tagged.size);
        listed.push(...page.entries.map(({ id }) => id));
        cursor = page.nextCursor;
      }
      expect(order === "ascending" ? listed : listed.reverse()).toEqual([...tagged].sort());
    }
  }

  await saveAndCompare(numbers(1, 601, 2), 1, false);
  await saveAndCompare(numbers(0, 600, 2), 1, true);
  await saveAndCompare(numbers(580, 600, 2), 2, false);
  await saveAndCompare(["r1001", "r1591"], 2, true);
  await saveAndCompare(numbers(80, 600), 3, false);
});
