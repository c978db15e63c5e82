import type { RunStore } from "./record.ts";

/** The number of the last entry, by bisection. */
export async function endOfFeed(store: RunStore): Promise<number> {
  let [low, high] = [0, 2 ** 40];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if ((await store.readFeed(middle, 1)).length > 0) low = middle + 1;
    else high = middle;
  }
  return low;
}
