import type { Finding } from "@warden/protocol";
import { StoreDamage } from "../damage.ts";
import { closedOf, frozenCopy, shownAs, toEntry, toPut } from "../entries.ts";
import type { Entry, Store } from "../store.ts";
import { findRunIds, getRecord, listPage, listRecords, readFeed } from "./reads.ts";
import { RUNS, type Stored } from "./rows.ts";
import type { Writer } from "./writer.ts";

/** The store's interface over one session. Damage that a call meets goes to `onDamage` too. */
export function storeOn<Run, Transition>(
  writer: Writer,
  onDamage: (findings: Finding[]) => void,
): Store<Run, Transition> {
  const { session } = writer;
  const watched = <Result>(call: Promise<Result>): Promise<Result> =>
    call.catch((error: unknown) => {
      if (error instanceof StoreDamage) onDamage(error.findings);
      throw error;
    });

  return {
    async saveRuns(changes) {
      const closed = closedOf(changes);
      if (closed === undefined) return;
      const put = changes.map(({ entry }) => toStored(RUNS, entry, closed));
      const transitions = frozenCopy(changes.flatMap((change) => change.transitions));
      await watched(writer.write({ collection: RUNS, put, transitions }));
    },
    getRun: (id) => watched(getRecord(session, RUNS, id)),
    async listRuns(query, show) {
      const page = await watched(listPage<Run>(session, RUNS, query));
      return { ...page, entries: page.entries.map((entry) => shownAs(entry, show)) };
    },
    findRunIds: (prefix, limit) => findRunIds(session, prefix, limit),
    readFeed: (after, limit) => watched(readFeed(session, after, limit)),
    documents: (collection) => ({
      get: (id) => watched(getRecord(session, collection, id)),
      list: () => watched(listRecords(session, collection)),
      page: (query) => watched(listPage(session, collection, { ...query, scope: "all" })),
      async put(...entries) {
        const put = entries.map((entry) => toStored(collection, entry, false));
        if (put.length > 0) await watched(writer.write({ collection, put }));
      },
      remove: (id) => watched(writer.write({ collection, remove: [id] })),
    }),
    close: () => session.close(),
  };
}

function toStored(collection: string, entry: Entry<unknown>, closed: boolean): Stored {
  return { ...toEntry(toPut(entry, "")), collection, closed };
}
