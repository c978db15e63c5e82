import fs from "node:fs";
import path from "node:path";
import { DAY_MS } from "@warden/base";
import { locateDataDir } from "@warden/base/data-dir";
import { allRuns, type FeedItem, INDEX, type RunRecord, type RunStore } from "@warden/daemon/records";
import { openStore } from "@warden/store";
import { cloneRun, type Original } from "./clone-run.ts";

const RUNS_PER_DAY = 1000;
const RUNS_PER_COMMIT = 5000;

/**
 * Fills the store of a stopped daemon up to `count` closed runs, with clones of the real ones that it has. One in ten
 * has failed. They end now, and those of the last day have a folder, as the archive would leave them.
 */
export async function addHistory(root: string, count: number): Promise<void> {
  const dataDir = locateDataDir(root);
  const store = await openStore<RunRecord, FeedItem>({ dataDir });
  try {
    const [succeeded, failed] = [await originalOf(store, "succeeded"), await originalOf(store, "failed")];
    const now = Date.now();
    for (let first = 2; first < count; first += RUNS_PER_COMMIT) {
      const changes = Array.from({ length: Math.min(RUNS_PER_COMMIT, count - first) }, (_, index) => {
        const nth = first + index;
        const age = ((count - nth) * DAY_MS) / RUNS_PER_DAY;
        const change = cloneRun(nth % 10 === 0 ? failed : succeeded, nth, now - age);
        if (age < DAY_MS) fs.mkdirSync(path.join(dataDir.runs, change.entry.id), { mode: 0o700 });
        return change;
      });
      await store.saveRuns(changes);
    }
  } finally {
    await store.close();
  }
}

async function originalOf(store: RunStore, state: "succeeded" | "failed"): Promise<Original> {
  const feed = (await store.readFeed(0, 100)).map(({ transition }) => transition);
  for await (const record of allRuns(store, { scope: "closed", by: INDEX.state(state) }))
    return { record, transitions: feed.filter(({ run_id }) => run_id === record.id) };
  throw new Error(`the store has no run that ${state}`);
}
