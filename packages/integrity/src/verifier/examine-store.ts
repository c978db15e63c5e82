import { FIRST_COLLECTIONS, type StoreState } from "@warden/store/internals";
import type { VerifyOptions } from "../verify-store.ts";
import type { Job, Verdict } from "./job.ts";
import { runVerifier } from "./run-verifier.ts";
import { withScratch } from "./scratch.ts";

export function examineStore(
  options: VerifyOptions,
  state: StoreState,
  { keep = {}, stage }: Partial<Pick<Job, "keep" | "stage">> = {},
): Promise<Verdict[]> {
  const { store, runs } = options.dataDir;
  const job = { store, runFolders: runs, collections: collectionsOf(state), unreadable: [], keep, stage };
  return withScratch(options.dataDir, (scratch) => runVerifier({ ...job, scratch }, options));
}

export function collectionsOf(state: StoreState): string[] {
  const named = state.kind === "present" ? [...(state.listed ?? []), ...state.found] : [];
  return [...new Set([...FIRST_COLLECTIONS, ...named.filter((name) => /^[\w-]+$/.test(name))])];
}
