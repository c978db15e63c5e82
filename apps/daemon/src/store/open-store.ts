import { verifyStore } from "@warden/integrity";
import type { DaemonOptions, Finding } from "@warden/protocol";
import { type EmbeddedStore, openStore, StoreDamage } from "@warden/store";
import type { CoreKeeper } from "../core/keeper.ts";
import type { FeedItem, RunRecord } from "../fleet/record.ts";
import { damageOf } from "./damage.ts";
import { progressText } from "./progress-text.ts";

type OpenStore = EmbeddedStore<RunRecord, FeedItem>;

/** Null if the store is damaged: the keeper has then been told, and no byte of it has changed. */
export async function openVerifiedStore(
  options: DaemonOptions,
  keeper: CoreKeeper,
): Promise<OpenStore | null> {
  const { dataDir, programs } = options;
  const onDamage = (findings: Finding[]): void => keeper.degrade(damageOf(dataDir, findings, true));
  const { healthy, findings } = await verifyStore({
    dataDir,
    verifier: programs.verifier,
    onProgress: (progress) => options.onProgress(progressText(progress)),
  });
  try {
    if (healthy) return await openStore({ dataDir, onDamage });
    onDamage(findings);
  } catch (error) {
    if (!(error instanceof StoreDamage)) throw error;
    onDamage(error.findings);
  }
  return null;
}
