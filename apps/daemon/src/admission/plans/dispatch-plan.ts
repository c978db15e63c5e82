import { createHash, randomUUID } from "node:crypto";
import type { PlanSpec, ReplyOf } from "@warden/protocol";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { Dispatcher, DispatchRequest } from "../dispatch/dispatcher.ts";
import { byLine, expandPlan } from "./expand-plan.ts";

interface PlanServices {
  fleet: Fleet;
  dispatcher: Dispatcher;
}

type Request = Omit<DispatchRequest, "specs">;

export async function dispatchPlan(
  { fleet, dispatcher }: PlanServices,
  plan: PlanSpec,
  request: Request,
): Promise<{ runs: RunRecord[]; tag: string }> {
  const { parentId, idempotencyKey } = request;
  // A repeat of a request must ask for the same runs, so its tag follows from its key.
  const tag = planTag(JSON.stringify([parentId, idempotencyKey ?? randomUUID()]));
  const { specs, lines } = await expandPlan(plan, tag, openNames(fleet, parentId));
  return { runs: await byLine(lines, () => dispatcher.dispatch({ ...request, specs })), tag };
}

export async function previewPlan(
  { fleet, dispatcher }: PlanServices,
  plan: PlanSpec,
  request: Request,
): Promise<ReplyOf<"previewPlan">> {
  const { specs, lines } = await expandPlan(plan, planTag(""), openNames(fleet, request.parentId));
  const trial = { ...request, specs, idempotencyKey: undefined, isTrial: true };
  const records = await byLine(lines, () => dispatcher.dispatch(trial));
  return {
    runs: records.map(({ name, agent, prompt }, index) => {
      return { line: lines[index] ?? null, name, agent, prompt, after: [specs[index]?.after ?? []].flat() };
    }),
    warnings: [...new Set(records.flatMap(({ warnings }) => warnings))],
  };
}

export function planTag(seed: string): string {
  return `plan-${createHash("sha256").update(seed).digest("hex").slice(0, 8)}`;
}

/** A run that asks is told only of its own children. */
export function openNames(fleet: Fleet, parentId?: string): string[] {
  return fleet
    .all()
    .flatMap(({ name, parent_id }) => (parentId === undefined || parent_id === parentId ? (name ?? []) : []));
}
