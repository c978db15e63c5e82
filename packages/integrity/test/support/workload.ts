import assert from "node:assert/strict";
import { change, contentsOf } from "@warden/store/testing";

/** Takes a run through three revisions, the last of which closes it. */
export async function liveThrough(store, id, onAcknowledged = () => {}) {
  for (const rev of [1, 2, 3]) {
    await store.saveRuns([change(id, rev, { closed: rev === 3, unique: [`name:${id}`] })]);
    onAcknowledged(`${id}@${rev}`);
  }
}

/** Every acknowledged write is there, and the feed has each stored revision exactly once, with no gap. */
export async function assertNothingLost(store, acknowledged) {
  const { open, closed, feed } = await contentsOf(store);
  const stored = [...open, ...closed].flatMap(({ id, rev }) =>
    [1, 2, 3].slice(0, rev).map((n) => `${id}@${n}`),
  );
  assert.deepEqual(feed.map(({ transition }) => transition).sort(), stored.sort());
  assert.ok(feed.every(({ seq }, index) => seq === index + 1));
  assert.deepEqual(
    acknowledged.filter((ack) => !stored.includes(ack)),
    [],
  );
}
