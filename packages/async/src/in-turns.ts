import { setImmediate as nextTurn } from "node:timers/promises";

const ITEMS_PER_TURN = 250;

/** Gives the items one by one, and lets other work in now and then, so that a long list does not stop a server answering. */
export async function* inTurns<Item>(items: Iterable<Item>): AsyncGenerator<Item> {
  let given = 0;
  for (const item of items) {
    if (++given % ITEMS_PER_TURN === 0) await nextTurn();
    yield item;
  }
}
