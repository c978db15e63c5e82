import { assertNewer, holderOf, termTaken, toEntry, toPut } from "../entries.ts";
import type { Change } from "../format/line.ts";
import type { IndexView } from "../level/index-view.ts";
import { listDocuments } from "../runs/list-runs.ts";
import type { Documents, Entry } from "../store.ts";
import type { Engine } from "./engine.ts";

export function documentsOf<Value>(engine: Engine, name: string, afterWrite: () => void): Documents<Value> {
  const write = (plan: (view: IndexView) => Change[]): Promise<void> =>
    engine
      .withLock(async () => {
        await engine.recover();
        const changes = plan(engine.view(name));
        if (changes.length > 0) await engine.commit(name, changes);
      })
      .finally(afterWrite);

  return {
    get: (id: string): Promise<Entry<Value> | null> =>
      engine.read(() => {
        const line = engine.view(name).get(id);
        return line && toEntry<Value>(line);
      }),
    list: (): Promise<Entry<Value>[]> =>
      engine.read(() => {
        const view = engine.view(name);
        return [...view.ids()].map((id) => toEntry<Value>(view.require(id)));
      }),
    page: (query) => engine.read(() => listDocuments<Value>(engine.view(name), query)),
    async put(...entries: Entry<Value>[]): Promise<void> {
      const puts = entries.map((entry) => toPut(entry, engine.writer));
      await write((view) => {
        const claimed = new Map<string, string>();
        for (const put of puts) {
          assertNewer(put, view.stampOf(put.id)?.rev ?? 0);
          for (const term of put.unique ?? []) {
            const holder = claimed.get(term) ?? holderOf(view, term);
            if (holder !== undefined && holder !== put.id) throw termTaken(term, holder);
            claimed.set(term, put.id);
          }
        }
        return puts;
      });
    },
    remove: (id: string): Promise<void> =>
      write((view) => {
        const stored = view.stampOf(id);
        return stored ? [{ op: "delete", id, rev: stored.rev + 1, writer: engine.writer }] : [];
      }),
  };
}
