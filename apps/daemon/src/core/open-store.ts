import { type Finding, isWardenError, WardenError } from "@warden/protocol";
import type { DataDir } from "@warden/protocol/data-dir";
import { type EmbeddedStore, openStore } from "@warden/store";
import type { FeedItem, RunRecord } from "../fleet/record.ts";
import type { CoreKeeper } from "./keeper.ts";

export type OpenStore = EmbeddedStore<RunRecord, FeedItem>;

/** Null if the store is damaged, which the keeper has then been told. */
export async function openVerifiedStore(dataDir: DataDir, keeper: CoreKeeper): Promise<OpenStore | null> {
  const onDamage = (findings: Finding[]): void =>
    keeper.degrade({
      findings,
      error: new WardenError("store_degraded", findings[0]?.message ?? "", "run `warden doctor`"),
    });
  try {
    return await openStore({ dataDir, onDamage });
  } catch (error) {
    if (!isWardenError(error, "store_degraded")) throw error;
    keeper.degrade({ findings: [], error });
    return null;
  }
}
