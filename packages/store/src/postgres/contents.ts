import { WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import type { StoreCopy } from "@warden/protocol";
import { toEntry } from "../entries.ts";
import { inspectStore, RUN_COLLECTIONS } from "../format/manifest.ts";
import { DOCUMENT_COLLECTIONS, startEngine } from "../open-store.ts";
import { RunState } from "../runs/run-state.ts";
import type { FeedEntry } from "../store.ts";
import { RUNS, type Stored } from "./rows.ts";

/** All of an embedded store, in the order of Postgres's keys. */
export interface Contents {
  records(): Generator<Stored>;
  feed(): Generator<FeedEntry<unknown>>;
  counts: Pick<StoreCopy, "runs" | "transitions" | "documents">;
}

const FEED_PAGE = 1000;

export async function withContents<Result>(
  dataDir: DataDir,
  work: (contents: Contents) => Promise<Result>,
): Promise<Result> {
  assertAllKnown(dataDir);
  const engine = await startEngine({ dataDir });
  try {
    return await work(contentsOf(new RunState(engine)));
  } finally {
    await engine.close(async () => {});
  }
}

function contentsOf(runs: RunState): Contents {
  const ids = new Map(DOCUMENT_COLLECTIONS.map((name) => [name, [...runs.engine.view(name).ids()]]));
  const documents = Object.fromEntries([...ids].map(([name, { length }]) => [name, length]));
  const runIds = runs.findIds("", Number.POSITIVE_INFINITY);
  ids.set(RUNS, runIds);
  return {
    counts: { runs: runIds.length, transitions: runs.feed.last, documents },
    *records() {
      for (const collection of [...ids.keys()].sort()) {
        for (const id of ids.get(collection) ?? []) {
          const run = collection === RUNS ? runs.find(id) : null;
          const line = run ?? runs.engine.view(collection).require(id);
          yield { ...toEntry(line), collection, closed: run !== null && !runs.isOpen(id) };
        }
      }
    },
    *feed() {
      for (let page = runs.feed.read(0, FEED_PAGE); page.length > 0; ) {
        yield* page;
        page = runs.feed.read(page.at(-1)?.seq ?? 0, FEED_PAGE);
      }
    },
  };
}

// A newer version's collection would be left behind unnoticed.
function assertAllKnown(dataDir: DataDir): void {
  const state = inspectStore(dataDir);
  const known = [...RUN_COLLECTIONS, ...DOCUMENT_COLLECTIONS];
  const unknown = state.kind === "present" && state.listed?.find((name) => !known.includes(name));
  if (!unknown) return;
  throw new WardenError(
    "store_format",
    `${dataDir.store} has the collection "${unknown}", which this warden does not know`,
    "copy it with the version that wrote it",
  );
}
