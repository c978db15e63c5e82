import { expect, test } from "vitest";
import { pageOfRuns } from "../../src/runs/search.ts";

test("a search reads a bounded number of runs for a page, and its pages miss and repeat nothing", async () => {
  const needles = [3, 4, 5, 4900];
  const runs = Array.from({ length: 5000 }, (_, index) => ({
    id: `${index}`,
    state: "succeeded",
    tags: [],
    denials: [],
    warnings: [],
    prompt: needles.includes(index) ? "a Needle here" : "hay",
  }));
  async function list({ cursor = "0", limit }) {
    const end = Number(cursor) + limit;
    const entries = runs.slice(Number(cursor), end).map((value) => ({ value }));
    return { entries, total: runs.length, nextCursor: end < runs.length ? `${end}` : null };
  }

  const pages = [];
  do {
    const cursor = pages.at(-1)?.next_cursor;
    pages.push(await pageOfRuns(list, { search: "here needle", limit: 2, cursor }));
  } while (pages.at(-1).next_cursor);

  expect(pages.map((page) => page.runs.map(({ id }) => Number(id)))).toEqual([[3, 4], [5], [], [4900]]);
  expect(pages.map(({ searched }) => searched)).toEqual([5, 2000, 2000, 995]);
});
