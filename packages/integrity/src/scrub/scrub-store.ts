import type { VerifyReport } from "@warden/protocol";
import type { EmbeddedStore } from "@warden/store";
import { inspectStore, storeFindings, toStoreError } from "@warden/store/internals";
import { reportOf } from "../report.ts";
import { collectionsOf } from "../verifier/examine-store.ts";
import { runVerifier } from "../verifier/run-verifier.ts";
import { withScratch } from "../verifier/scratch.ts";
import { Snapshot } from "./snapshot.ts";

/**
 * Verifies a snapshot of the open store in a child process, and degrades the store if it is damaged.
 * Throws where it cannot tell, as on a full disk, and throws the signal's reason when aborted.
 */
export async function scrubStore(
  store: Pick<EmbeddedStore<unknown, unknown>, "dataDir" | "whileStill" | "degrade">,
  options: { verifier: string[]; signal?: AbortSignal },
): Promise<VerifyReport> {
  const { dataDir } = store;
  try {
    const found = inspectStore(dataDir);
    const state = found.kind === "new" ? ({ kind: "missing" } as const) : found;
    const collections = collectionsOf(state);
    const verdicts = await withScratch(dataDir, async (scratch) => {
      const snapshot = new Snapshot(dataDir.store, scratch, collections, options.signal);
      // Most bytes never change, so writes wait only while the rest is brought up to date.
      await snapshot.update();
      await store.whileStill(() => snapshot.settle());
      const job = {
        store: scratch,
        scratch,
        runFolders: dataDir.runs,
        collections,
        unreadable: [],
        keep: {},
      };
      return runVerifier(job, options);
    });
    const report = reportOf([
      ...storeFindings(dataDir, state),
      ...verdicts.flatMap(({ findings }) => findings),
    ]);
    if (!report.healthy) await store.degrade(report.findings);
    return report;
  } catch (error) {
    options.signal?.throwIfAborted();
    throw toStoreError(error);
  }
}
