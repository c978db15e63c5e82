import { WardenError } from "@warden/base";
import { withLock } from "@warden/git";
import type { Change } from "@warden/protocol";
import { requireBranch } from "../repos/workspaces/git-run.ts";
import { requireAllowed } from "../runs/allowed.ts";
import { runLabel } from "../runs/lookup.ts";
import type { RunRecord } from "../runs/record.ts";
import { showChange } from "./list.ts";
import { requireIdle } from "./open-change.ts";
import type { ChangeServices } from "./services.ts";

/** `warden discard`. Nothing is deleted until `prune`, and a follow-up opens the change again. */
export async function discardChange(
  services: ChangeServices,
  record: RunRecord,
  actor: string,
): Promise<Change> {
  const { changes, fleet } = services;
  requireAllowed("discard", record);
  const run = requireBranch(record);
  return withLock(run.git.branch, async () => {
    const change = await changes.of(run);
    requireIdle(change, await changes.runsOf(change));
    const shown = await showChange(services, run);
    const { state, branch, head, commits, stat } = shown;
    if (state === "discarded") return shown;
    if (state === "merged")
      throw new WardenError(
        "conflict",
        `${runLabel(run)} is merged already`,
        "delete its branch with `warden prune`",
      );
    await changes.update(change.id, () => ({ closed: { state: "discarded", head, commits, stat } }));
    const data = { step: "discarded", branch, head } as const;
    await fleet.amendClosed(run.id, (current) => current, { type: "delivery", actor, data });
    return showChange(services, run);
  });
}
