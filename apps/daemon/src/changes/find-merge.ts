import { fetchTarget, type OpenChange } from "./open-change.ts";
import type { ChangeServices } from "./services.ts";
import type { Tip } from "./tips.ts";

/** Where a change was merged: here, on the remote, or by its pull request. Null unless that is proven. */
export async function findMerge(
  services: ChangeServices,
  open: OpenChange,
  fetch: (target: string | null) => Promise<Map<string, string>> = (target) =>
    fetchTarget(services, open, target),
): Promise<Tip["mergedInto"]> {
  const { change, git, tip } = open;
  if (tip.mergedInto !== null || tip.commits === 0) return tip.mergedInto;
  const fetched = await fetch(tip.target);
  const { mergedInto } = await services.tips.of(git, change, fetched);
  return mergedInto;
}
