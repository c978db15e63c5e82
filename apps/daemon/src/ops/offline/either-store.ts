import fs from "node:fs";
import type { DataDir } from "@warden/base/data-dir";
import { repairStore, reportOf, verifyStore } from "@warden/integrity";
import type { Finding, RepairInput, RepairReport, VerifyReport } from "@warden/protocol";
import { loadStoreUrl } from "@warden/settings";
import { assertEmbedded, openStore, StoreDamage } from "@warden/store";
import type { RunStore } from "../../runs/record.ts";
import { damageOf } from "../../runs/store/damage.ts";
import type { ToolContext } from "./tool-context.ts";

// What the offline tools do to the store, whether it is embedded or in Postgres.

/** Changes nothing. `how` says in a few words what was looked at. */
export async function inspectEither(context: ToolContext): Promise<VerifyReport & { how: string }> {
  const url = postgresUrlOf(context.dataDir);
  if (url === null) {
    const report = await verifyStore(context);
    return {
      ...report,
      how: fs.existsSync(context.dataDir.store) ? "verified offline" : "there is none yet",
    };
  }
  const database = new (await import("@warden/store/postgres")).Database(url, context.dataDir);
  const findings: Finding[] | null = await database.inspect();
  const how = `${findings ? "verified offline" : "there is none yet"}, in Postgres at ${database.place}`;
  return { ...reportOf(findings ?? []), how };
}

export async function dryRunEither(context: ToolContext, input: RepairInput): Promise<VerifyReport> {
  const url = postgresUrlOf(context.dataDir);
  if (url === null) return repairStore({ ...context, ...input, dryRun: true });
  const { repairInPostgres } = await import("./postgres-repair.ts");
  return reportOf((await repairInPostgres(url, context.dataDir, input, true)).findings);
}

export async function repairEither(context: ToolContext, input: RepairInput): Promise<RepairReport> {
  const url = postgresUrlOf(context.dataDir);
  if (url === null) return repairStore({ ...context, ...input, dryRun: false });
  return (await import("./postgres-repair.ts")).repairInPostgres(url, context.dataDir, input, false);
}

/** Verifies the store and opens it; null if there is none yet. The caller owns the data directory. */
export async function openEither(context: ToolContext): Promise<RunStore | null> {
  const { dataDir } = context;
  const url = postgresUrlOf(dataDir);
  if (url === null) {
    await assertWhole(context);
    return fs.existsSync(dataDir.store) ? openStore({ dataDir }) : null;
  }
  const { Database } = await import("@warden/store/postgres");
  let store: (RunStore & { verify(): Promise<void> }) | undefined;
  try {
    store = await new Database(url, dataDir).open();
    await store.verify();
    return store;
  } catch (error) {
    await store?.close();
    throw error instanceof StoreDamage ? damageOf(dataDir, error.findings, false).error : error;
  }
}

/** For the embedded store. */
export async function assertWhole(context: ToolContext): Promise<void> {
  const { healthy, findings } = await verifyStore(context);
  if (!healthy) throw damageOf(context.dataDir, findings, false).error;
}

function postgresUrlOf(dataDir: DataDir): string | null {
  const url = loadStoreUrl(dataDir);
  if (url === null) assertEmbedded(dataDir);
  return url;
}
