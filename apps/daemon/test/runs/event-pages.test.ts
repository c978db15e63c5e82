import { expect, test } from "vitest";
import { EventPages } from "../../src/runs/output/event-pages.ts";

/** Each read gives the events that the run had when it began. */
function withEvents(count, batchSize = 1) {
  const file = { count, reads: 0, open: 0 };
  const pages = new EventPages(async (_run, after) => {
    const last = file.count;
    file.reads += 1;
    return (async function* () {
      file.open += 1;
      try {
        for (let seq = after + 1; seq <= last; seq += batchSize)
          yield Array.from(
            { length: Math.min(batchSize, last - seq + 1) },
            (_, index) => `{"seq":${seq + index}}`,
          );
      } finally {
        file.open -= 1;
      }
    })();
  });
  const page = async (state, after, { rev = 1, limit = 2 } = {}) => {
    const { events, next_after, more } = JSON.parse(
      await pages.page({ id: "a", state, internal: { rev } }, after, limit),
    );
    return [events.map(({ seq }) => seq).join(), next_after, more];
  };
  return { file, page };
}

test("the pages of a closed run come from one read, unless its record changes", async () => {
  const { file, page } = withEvents(6);
  expect(await page("failed", 0)).toEqual(["1,2", 2, true]);
  expect(await page("failed", 2, { limit: 1 })).toEqual(["3", 3, true]);
  expect(await page("failed", 3)).toEqual(["4,5", 5, true]);
  expect(file.reads).toBe(1);
  file.count = 7;
  expect(await page("failed", 5, { rev: 2 })).toEqual(["6,7", 7, false]);
});

test.each([1, 2, 3, 6, 7])("the pages are the same when events are read %i at a time", async (batchSize) => {
  for (const state of ["failed", "running"]) {
    const { page } = withEvents(6, batchSize);
    expect([await page(state, 0), await page(state, 2), await page(state, 4), await page(state, 6)]).toEqual([
      ["1,2", 2, true],
      ["3,4", 4, true],
      ["5,6", 6, false],
      ["", 6, false],
    ]);
  }
});

test("the last page of an open run has what came after the first", async () => {
  const { file, page } = withEvents(3);
  expect(await page("running", 0)).toEqual(["1,2", 2, true]);
  file.count = 4;
  expect(await page("running", 2)).toEqual(["3,4", 4, false]);
  expect(file.open).toBe(0);
});

test("readers that never come back hold only a few files open", async () => {
  const { file, page } = withEvents(1000);
  for (let after = 0; after < 500; after += 5) await page("failed", after);
  await expect.poll(() => file.open).toBe(16);
});
