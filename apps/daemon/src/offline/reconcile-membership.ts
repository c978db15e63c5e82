import fs from "node:fs";
import { verifyStore } from "@warden/integrity";
import { acquireOwnership } from "@warden/locking";
import { type Environment, type OfflineTools, WardenError } from "@warden/protocol";
import { openStore } from "@warden/store";
import { damageOf } from "../core/damage.ts";
import type { FeedItem, RunRecord } from "../fleet/record.ts";
import { assignRuns } from "../projects/assign-runs.ts";
import type { Workbench } from "./workbench.ts";

/** Assigns each run that has no project to the project whose repository it used. */
export async function reconcileMembership(
  bench: Workbench,
): Promise<OfflineTools["reconcileMembership"]["result"]> {
  const { dataDir } = bench;
  if (!fs.existsSync(dataDir.root)) {
    throw new WardenError(
      "bad_input",
      `there is no data directory at ${dataDir.root}`,
      "name the right one with --data-dir",
    );
  }
  const ownership = acquireOwnership(dataDir, { action: "reconcile_membership" });
  try {
    const { healthy, findings } = await verifyStore(bench);
    if (!healthy) throw damageOf(dataDir, findings, false).error;
    if (!fs.existsSync(dataDir.store)) return { assigned: [], ambiguous: [] };
    const store = await openStore<RunRecord, FeedItem>({ dataDir });
    return await assignRuns(store, process.env as Environment).finally(() => store.close());
  } finally {
    ownership.release();
  }
}
