import { expect, onTestFinished, test } from "vitest";
import { DOCUMENT_COLLECTIONS } from "../../src/open-store.ts";
import { checkAgainstModel } from "./model.ts";
import { change, contentsOf, EVERY_RUN } from "./runs.ts";

const failsWith = (call, code) => expect(call).rejects.toMatchObject({ code });

/** What every store must do. `create` makes an empty one, and gives the function that opens it. */
export function testConformance(create, modelRuns) {
  async function fresh() {
    const opener = await create();
    const open = async () => {
      const store = await opener();
      onTestFinished(() => store.close());
      return store;
    };
    return { store: await open(), open };
  }

  test("it behaves as a plain map", () => checkAgainstModel(create, modelRuns));

  test("a refused save changes nothing, and of two that race exactly one wins", async () => {
    const { store } = await fresh();
    await store.saveRuns([change("a", 1, { unique: ["name"] })]);
    await store.saveRuns([change("z", 1, { closed: true })]);
    const before = await contentsOf(store);
    await failsWith(store.saveRuns([change("b", 1), change("a", 1)]), "conflict");
    await failsWith(store.saveRuns([change("b", 1, { unique: ["name"] })]), "conflict");
    await failsWith(store.saveRuns([change("z", 2)]), "conflict");
    await failsWith(store.saveRuns([change("b", 1), change("c", 1, { closed: true })]), "bad_input");
    await failsWith(store.saveRuns([change("b", 0)]), "bad_input");
    await failsWith(store.listRuns({ ...EVERY_RUN, cursor: "made up" }), "bad_input");
    await store.saveRuns([]);
    expect(await contentsOf(store)).toEqual(before);

    await store.saveRuns([change("a", 2, { closed: true })]);
    const rivals = ["b", "c", "d"].map((id) => store.saveRuns([change(id, 1, { unique: ["name"] })]));
    const outcomes = (await Promise.allSettled(rivals)).map(({ status }) => status);
    expect(outcomes).toEqual(["fulfilled", "rejected", "rejected"]);
  });

  test("runs that close meanwhile are listed once, and the feed has no gap", async () => {
    const { store } = await fresh();
    const ids = Array.from({ length: 40 }, (_, index) => `r${100 + index}`);
    await Promise.all(ids.map((id) => store.saveRuns([change(id, 1)])));
    const closing = Promise.all(ids.map((id) => store.saveRuns([change(id, 2, { closed: true })])));
    for (let look = 0; look < 20; look++) {
      const { entries, total } = await store.listRuns(EVERY_RUN);
      expect([entries.map(({ id }) => id), total]).toEqual([ids, 40]);
    }
    await closing;
    const feed = [1, 2].flatMap((rev) => ids.map((id) => `${id}@${rev}`));
    expect(await store.readFeed(0, 100)).toEqual(feed.map((transition, at) => ({ seq: at + 1, transition })));
    expect([await store.readFeed(80, 5), await store.readFeed(1e30, 5)]).toEqual([[], []]);
  });

  test("any text comes back as it was at the call, also after a restart", async () => {
    const { store, open } = await fresh();
    const id = "é'; --%_\\😀";
    const text = `\0\ud800\n${"x".repeat(300_000)}`;
    const saved = change(id, 1, { text, unique: [text.slice(0, 9000)] });
    const expected = structuredClone(saved.entry);
    const saving = store.saveRuns([saved, change("éa", 1)]);
    saved.entry.value.text = "changed too late";
    await saving;
    await store.close();
    await failsWith(store.getRun(id), "store_unavailable");

    const again = await open();
    expect([await again.getRun(id), await again.getRun("no\0such")]).toEqual([expected, null]);
    expect([await again.findRunIds("é'", 5), await again.findRunIds("%", 5)]).toEqual([[id], []]);
    await failsWith(open(), "store_owned");
  });

  test("each collection of documents keeps its own, with revisions and unique terms", async () => {
    const { store } = await fresh();
    for (const name of DOCUMENT_COLLECTIONS) {
      const documents = store.documents(name);
      const entry = (id, rev, unique) => ({ id, rev, keys: {}, unique, value: { name } });
      await documents.put(entry("b", 1, ["term"]));
      await failsWith(documents.put(entry("b", 1, [])), "conflict");
      await failsWith(documents.put(entry("a", 1, ["term"])), "conflict");
      await documents.remove("b");
      await documents.remove("never there");
      await documents.put(entry("c", 1, []));
      await documents.put(entry("a", 1, ["term"]));
      expect([await documents.get("b"), await documents.list()]).toEqual([
        null,
        [entry("a", 1, ["term"]), entry("c", 1, [])],
      ]);
    }
    expect(await store.findRunIds("", 5)).toEqual([]);
  });
}
