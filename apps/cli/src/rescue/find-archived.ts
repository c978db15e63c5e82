import { toWardenError } from "@warden/base";
import { type ArchivedRun, archivedRuns, bundledDays, type Tiers } from "@warden/run-folder";
import { printWarning } from "../terminal/print.ts";

/** The archived runs that `reference` may mean, the newest first. The search ends on a day with that very id or name. */
export async function findArchived(tiers: Tiers, reference: string): Promise<ArchivedRun[]> {
  const found = new Map<string, ArchivedRun>();
  let hasExact = false;
  for (const day of bundledDays(tiers).reverse()) {
    try {
      for await (const run of archivedRuns(tiers, day)) {
        if (run.id === reference) return [run];
        hasExact ||= run.name === reference;
        if (run.name === reference || run.id.startsWith(reference)) found.set(run.id, run);
      }
    } catch (error) {
      printWarning(toWardenError(error).message);
    }
    if (hasExact) break;
  }
  return [...found.values()].sort((a, b) => b.ended_at.localeCompare(a.ended_at));
}
