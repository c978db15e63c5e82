import type { Visits } from "../../execution/visits/visits.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { RunViews } from "../../runs/view.ts";
import type { Handlers } from "../http/handler.ts";

export function visitHandlers(
  gate: StoreGate<RunViews & { visits: Visits }>,
): Handlers<"beginVisit" | "endVisit"> {
  return {
    beginVisit: async ({ id, body }) => gate.services.visits.begin(await gate.services.resolve(id), body),
    endVisit: ({ id }) => gate.services.visits.end(id),
  };
}
