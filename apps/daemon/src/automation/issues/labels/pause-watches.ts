import { isWardenError } from "@warden/base";
import type { ChangeServices } from "../../../changes/services.ts";
import { accessOfWatch, forgeOfChange } from "../../../changes/watch/connect.ts";
import type { Controls } from "../../../execution/supervision/controls.ts";
import { WARDEN } from "../../../runs/history.ts";

/**
 * For a project whose token was just deleted. Gives the watched changes that have no other, and cancels their open rounds, which
 * could not be pushed. Such a watch cannot read its pull request, and so starts nothing until it has a token again.
 */
export async function pauseWatches(
  services: ChangeServices,
  controls: Pick<Controls, "cancel">,
  project: string,
): Promise<string[]> {
  const { pullRequests, changes, repositories } = services;
  const paused: string[] = [];
  const cancels: Promise<unknown>[] = [];
  for (const change of pullRequests.all().filter(({ watch }) => watch)) {
    const run = await changes.latestRunOf(change);
    if (run.project !== project) continue;
    try {
      await forgeOfChange(repositories, change, run, accessOfWatch(services, change));
    } catch (error) {
      if (!isWardenError(error)) throw error;
      paused.push(change.id);
      // The round may end by itself meanwhile, and then there is nothing to cancel.
      if (run.trigger === "watch" && run.ended_at === null)
        cancels.push(controls.cancel(run, WARDEN).catch(() => {}));
    }
  }
  await Promise.all(cancels);
  return paused;
}
