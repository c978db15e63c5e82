import fs from "node:fs";
import { badInput } from "@warden/base";
import { acquireOwnership, appendAudit } from "@warden/locking";
import type { StoreCopy } from "@warden/protocol";
import { loadSettings } from "@warden/settings";
import { assertWhole } from "./either-store.ts";
import type { ToolContext } from "./tool-context.ts";

const ACTION = "copy_to_postgres";

export async function copyStore(context: ToolContext): Promise<StoreCopy> {
  const { dataDir } = context;
  const url = loadSettings(dataDir).store_url;
  if (url === undefined) {
    const nextStep = "name the database with `store_url` in config.yaml, or with WARDEN_STORE_URL";
    throw badInput("no store URL is set", nextStep);
  }
  if (!fs.existsSync(dataDir.store)) {
    const nextStep = "name the right data directory with --data-dir; a new one needs no copy";
    throw badInput(`there is no embedded store at ${dataDir.store}`, nextStep);
  }
  const ownership = acquireOwnership(dataDir, { action: ACTION });
  try {
    await assertWhole(context);
    const { copyToPostgres, Database } = await import("@warden/store/postgres");
    const copy = await copyToPostgres(new Database(url, dataDir), context.say);
    appendAudit(dataDir, { action: ACTION, outcome: "copied", ...copy });
    return copy;
  } finally {
    ownership.release();
  }
}
