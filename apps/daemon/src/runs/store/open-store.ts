import { verifyStore } from "@warden/integrity";
import type { Finding } from "@warden/protocol";
import type { DaemonOptions } from "@warden/settings";
import { type EmbeddedStore, openStore, StoreDamage } from "@warden/store";
import type { FeedItem } from "../history.ts";
import type { RunRecord } from "../record.ts";
import { damageOf } from "./damage.ts";
import { progressText } from "./progress-text.ts";
import type { StoreGate } from "./store-gate.ts";

type OpenStore = EmbeddedStore<RunRecord, FeedItem>;

/** Null if the store is damaged: the gate has then been told, and no byte of it has changed. */
export async function openVerifiedStore(options: DaemonOptions, gate: StoreGate): Promise<OpenStore | null> {
  const { dataDir, programs } = options;
  const onDamage = (findings: Finding[]): void => gate.degrade(damageOf(dataDir, findings, true));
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
