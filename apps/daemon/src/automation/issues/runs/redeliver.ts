import { isWardenError } from "@warden/base";
import { deliverAgain } from "../../../changes/publish/deliver-again.ts";
import type { ChangeServices } from "../../../changes/services.ts";
import type { GitRun } from "../../../repos/workspaces/git-run.ts";
import type { Access } from "../../../repos/workspaces/repositories.ts";
import { WARDEN } from "../../../runs/history.ts";

/** Whether a closed run's push or pull request failed. Once someone has continued, landed or discarded its change, that is theirs to deliver. */
export async function isUndelivered({ changes }: ChangeServices, run: GitRun): Promise<boolean> {
  if (run.git.error === null || !run.internal.delivery.push) return false;
  const { runs, closed, landing } = await changes.of(run);
  return runs.at(-1) === run.id && !closed && !landing;
}

/** Gives whether it worked. The run's record has the reason if it did not. */
export function redeliver(
  services: ChangeServices,
  run: GitRun,
  access: Access,
  isWithdrawn: boolean,
): Promise<boolean> {
  const body = { caller: { ...access, cwd: run.cwd }, ...(isWithdrawn && { pr: false }) };
  return deliverAgain(services, run, body, WARDEN).then(
    () => true,
    (error: unknown) => (isWardenError(error) ? false : Promise.reject(error)),
  );
}
