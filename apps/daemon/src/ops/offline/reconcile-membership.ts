import fs from "node:fs";
import { badInput } from "@warden/base";
import { acquireOwnership } from "@warden/locking";
import type { Environment, OfflineTools } from "@warden/protocol";
import { assignRuns } from "./assign-runs.ts";
import { openEither } from "./either-store.ts";
import type { ToolContext } from "./tool-context.ts";

/** Assigns each run that has no project to the project whose repository it used. */
export async function reconcileMembership(
  context: ToolContext,
): Promise<OfflineTools["reconcileMembership"]["result"]> {
  const { dataDir } = context;
  if (!fs.existsSync(dataDir.root)) {
    throw badInput(`there is no data directory at ${dataDir.root}`, "name the right one with --data-dir");
  }
  const ownership = acquireOwnership(dataDir, { action: "reconcile_membership" });
  try {
    const store = await openEither(context);
    if (!store) return { assigned: [], ambiguous: [] };
    const { WARDEN_STORE_URL: _secret, ...env } = process.env as Environment;
    return await assignRuns(store, env).finally(() => store.close());
  } finally {
    ownership.release();
  }
}
