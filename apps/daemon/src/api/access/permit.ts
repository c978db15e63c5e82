import { abridge, WardenError } from "@warden/base";
import type { Route } from "@warden/protocol";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunStore } from "../../runs/record.ts";
import { childrenOf, pickRun } from "../../runs/relatives.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { Identity } from "./identity.ts";

/** Throws `forbidden` unless the route's declaration lets this caller in. Gives the `{id}` that its handler may use. */
export type Permit = (identity: Identity, route: Route, reference: string) => Promise<string>;

const WHAT_A_RUN_MAY_DO =
  "a run can read itself, and dispatch, read, steer and cancel its own children; ask the operator for anything else";

export function createPermit(gate: StoreGate<{ store: RunStore; fleet: Fleet }>): Permit {
  return async ({ actor, read_only, run_id }, { permission, forRuns }, reference) => {
    if (permission === "write" && read_only) {
      const nextStep = "use a full token; `warden token add NAME` makes one";
      throw new WardenError("forbidden", `${actor} is read-only`, nextStep);
    }
    if (run_id === null || forRuns === "scoped") return reference;
    if (!forRuns) throw new WardenError("forbidden", "a run's own token may not do this", WHAT_A_RUN_MAY_DO);

    // Others' runs are never looked at, so that no reply can tell whether one exists.
    const { store, fleet } = gate.services;
    const self = forRuns === "self or child" ? fleet.get(run_id) : undefined;
    const found = pickRun([...(self ? [self] : []), ...(await childrenOf(store, run_id))], reference);
    if (found) return found.id;
    const what = `${JSON.stringify(abridge(reference, 100))} names no child of run ${run_id}`;
    throw new WardenError("forbidden", what, WHAT_A_RUN_MAY_DO);
  };
}
