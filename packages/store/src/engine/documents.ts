import { assertNewer, holderOf, termTaken, toEntry, toPut } from "../entries.ts";
import type { Change } from "../format/line.ts";
import type { IndexView } from "../level/index-view.ts";
import type { Documents, Entry } from "../store.ts";
import type { Engine } from "./engine.ts";

export function documentsOf<Value>(engine: Engine, name: string, afterWrite: () => void): Documents<Value> {
  const write = (plan: (view: IndexView) => Change | null): Promise<void> =>
    engine
      .withLock(async () => {
        await engine.recover();
        const change = plan(engine.view(name));
        if (change) await engine.commit(name, [change]);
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
    async put(entry: Entry<Value>): Promise<void> {
      const put = toPut(entry, engine.writer);
      await write((view) => {
        assertNewer(put, view.stampOf(put.id)?.rev ?? 0);
        for (const term of put.unique ?? []) {
          const holder = holderOf(view, term);
          if (holder !== undefined && holder !== put.id) throw termTaken(term, holder);
        }
        return put;
      });
    },
    remove: (id: string): Promise<void> =>
      write((view) => {
        const stored = view.stampOf(id);
        return stored && { op: "delete", id, rev: stored.rev + 1, writer: engine.writer };
      }),
  };
}
