import { locateDataDir } from "@warden/base/data-dir";
import { openStore } from "../../src/index.ts";

/** Small enough that a few writes rotate and compact. */
export const TINY = { segmentBytes: 2000, compactBytes: 1500 };

export const openAt = (root, options = {}) => openStore({ dataDir: locateDataDir(root), ...options });

export function change(id, rev, { closed = false, unique = [], keys = {}, text = "" } = {}) {
  const state = closed ? "closed" : "open";
  const entry = {
    id,
    rev,
    keys: { created: id, [`state:${state}`]: id, ...keys },
    unique,
    value: { id, rev, text },
  };
  return { entry, closed, transitions: [`${id}@${rev}`] };
}

export const EVERY_RUN = { scope: "all", by: "created", order: "ascending", limit: Number.POSITIVE_INFINITY };

/** All that the store's reads can show. */
export async function contentsOf(store) {
  return {
    open: (await store.listRuns({ ...EVERY_RUN, scope: "open" })).entries,
    closed: (await store.listRuns({ ...EVERY_RUN, scope: "closed" })).entries,
    feed: await store.readFeed(0, Number.POSITIVE_INFINITY),
    settings: await store.documents("settings").list(),
  };
}
