import fc from "fast-check";
import { expect } from "vitest";

const TERMS = [
  "created",
  "tag:a",
  "tag:ab",
  "tag:a\0",
  'tag:a"',
  "tag:\ud800",
  "__proto__",
  `tag:${"x".repeat(200)}`,
];
const POSITIONS = ["", "1", "10", "2", "1\0", "1\x01", "\uffff", "😀"];

// A few runs are written often, so that compaction is due; the many others fill several index pages.
const runId = fc.oneof({ weight: 4, arbitrary: fc.nat(3) }, fc.nat(40)).map((n) => `r${n}`);
const draft = fc.record({
  id: runId,
  stale: fc.nat(15).map((n) => n === 15),
  keys: fc.array(fc.tuple(fc.constantFrom(...TERMS), fc.constantFrom(...POSITIONS)), { maxLength: 7 }),
  unique: fc
    .subarray(["name:a", "name:a\0b", "name:b"], { maxLength: 1 })
    .chain((one) => fc.constantFrom(one, [], [])),
  transitions: fc.array(fc.string(), { maxLength: 3 }),
});
const save = fc.record({
  closed: fc.constantFrom(false, false, true),
  drafts: fc.array(draft, { minLength: 1, maxLength: 4 }),
});
const query = fc.record({
  scope: fc.constantFrom("open", "closed", "all"),
  by: fc.constantFrom(...TERMS),
  having: fc.subarray(TERMS, { maxLength: 2 }),
  order: fc.constantFrom("ascending", "descending"),
  limit: fc.integer({ min: 1, max: 8 }),
});
const step = fc.record({
  action: fc.oneof(
    { weight: 10, arbitrary: fc.record({ save }) },
    { weight: 2, arbitrary: fc.record({ setting: fc.constantFrom("a", "b"), remove: fc.boolean() }) },
    { weight: 1, arbitrary: fc.constant({ reopen: true }) },
  ),
  query,
  probe: runId,
});

/** Random writes, reopenings and reads, beside a plain map. `create` makes an empty store, and gives its opener. */
export function checkAgainstModel(create, numRuns) {
  const property = fc.asyncProperty(fc.array(step, { minLength: 30, maxLength: 80 }), async (steps) => {
    const open = await create();
    const model = { runs: new Map(), feed: [], settings: new Map() };
    let store = await open();
    try {
      for (const { action, query, probe } of steps) {
        if (action.save) await saveInBoth(store, model, action.save);
        if (action.setting) await setInBoth(store.documents("settings"), model.settings, action);
        if (action.reopen) {
          await store.close();
          store = await open();
        }
        await expectSame(store, model, query, probe);
      }
    } finally {
      await store.close();
    }
  });
  return fc.assert(property, { seed: 20_240_601, numRuns });
}

async function saveInBoth(store, model, { closed, drafts }) {
  const next = new Map(model.runs);
  let allowed = true;
  const changes = drafts.map(({ id, stale, keys, unique, transitions }) => {
    const old = next.get(id);
    const rev = (old?.entry.rev ?? 0) + (stale && old ? 0 : 1);
    if (old && (stale || (old.closed && !closed))) allowed = false;
    const entry = { id, rev, keys: Object.fromEntries(keys), unique, value: { transitions } };
    next.set(id, { entry, closed });
    return { entry, closed, transitions };
  });
  const held = [...next.values()].filter((run) => !run.closed).flatMap((run) => run.entry.unique);
  if (!allowed || new Set(held).size < held.length) {
    return expect(store.saveRuns(changes)).rejects.toMatchObject({ code: "conflict" });
  }
  await store.saveRuns(changes);
  model.runs = next;
  model.feed.push(...changes.flatMap((change) => change.transitions));
}

async function setInBoth(documents, settings, { setting: id, remove }) {
  if (remove) {
    settings.delete(id);
    return documents.remove(id);
  }
  settings.set(id, {
    id,
    rev: (settings.get(id)?.rev ?? 0) + 1,
    keys: {},
    unique: [],
    value: "v".repeat(500),
  });
  await documents.put(settings.get(id));
}

async function expectSame(store, model, query, probe) {
  const byText = (a, b) => (a < b ? -1 : Number(a > b));
  const expected = [...model.runs.values()]
    .filter(({ closed }) => query.scope === "all" || closed === (query.scope === "closed"))
    .map(({ entry }) => entry)
    .filter(({ keys }) => [query.by, ...query.having].every((term) => Object.hasOwn(keys, term)))
    .sort((a, b) => byText(a.keys[query.by], b.keys[query.by]) || byText(a.id, b.id));
  if (query.order === "descending") expected.reverse();
  const listed = [];
  for (let cursor: string | null | undefined; cursor !== null; ) {
    const page = await store.listRuns({ ...query, cursor });
    expect(page.total).toBe(expected.length);
    listed.push(...page.entries);
    cursor = page.nextCursor;
  }
  expect(listed).toEqual(expected);

  expect(await store.getRun(probe)).toEqual(model.runs.get(probe)?.entry ?? null);
  const ids = [...model.runs.keys()].filter((id) => id.startsWith(probe.slice(0, 2))).sort();
  expect(await store.findRunIds(probe.slice(0, 2), 3)).toEqual(ids.slice(0, 3));
  const feed = model.feed.map((transition, index) => ({ seq: index + 1, transition }));
  expect(await store.readFeed(query.limit, 1000)).toEqual(feed.slice(query.limit));
  expect(await store.documents("settings").list()).toEqual(
    [...model.settings.keys()].sort().map((id) => model.settings.get(id)),
  );
}
