import { badInput, WardenError } from "@warden/base";
import { LIMITS } from "@warden/protocol";
import { ROUTES } from "@warden/protocol/api/routes";
import { compareChanges } from "../../changes/compare.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { type GitRun, hasBranch, requireBranch } from "../../repos/workspaces/git-run.ts";
import type { Fleet } from "../../runs/fleet.ts";
import { listRuns } from "../../runs/listing.ts";
import type { RunStore } from "../../runs/record.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { RunViews } from "../../runs/view.ts";
import type { Identity } from "../access/identity.ts";
import { createPermit } from "../access/permit.ts";
import type { Handlers } from "../http/handler.ts";

interface ComparisonServices extends RunViews {
  delivery: ChangeServices;
  store: RunStore;
  fleet: Fleet;
}

export function comparisonHandlers(gate: StoreGate<ComparisonServices>): Handlers<"compareChanges"> {
  const permit = createPermit(gate);
  return {
    async compareChanges({ query: { runs, tag }, identity }) {
      if ((runs === undefined) === (tag === undefined))
        throw badInput("compare takes either some runs or a tag", "see `warden compare --help`");
      const { delivery, store, resolve } = gate.services;
      const found = tag === undefined ? [] : await findTagged(store, tag, identity);
      // A run may compare only the changes that it may read one by one.
      for (const reference of new Set(runs?.split(",")))
        found.push(requireBranch(await resolve(await permit(identity, ROUTES.getChange, reference))));
      return { changes: await compareChanges(delivery, found) };
    },
  };
}

async function findTagged(store: RunStore, tag: string, { run_id }: Identity): Promise<GitRun[]> {
  const page = await listRuns(store, { tag, parent_id: run_id ?? undefined, limit: LIMITS.pageSize });
  const quoted = JSON.stringify(tag);
  if (page.nextCursor !== null)
    throw badInput(`over ${LIMITS.pageSize} runs have the tag ${quoted}`, "name the runs to compare");
  const found = page.entries.map(({ value }) => value).filter(hasBranch);
  if (found.length > 0) return found.reverse();
  throw new WardenError(
    "not_found",
    `no change has the tag ${quoted}`,
    "list them with `warden changes --all`",
  );
}
