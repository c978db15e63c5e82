import { WardenError } from "@warden/base";
import { type Action, assertAllowed, refusalByState } from "@warden/presentation";
import { runLabel } from "./lookup.ts";
import type { RunRecord } from "./record.ts";

/** Throws a `conflict` unless the table of actions allows this one. */
export function requireAllowed(action: Action, run: RunRecord): void {
  assertAllowed(action, run, runLabel(run));
}

/** For a refusal that the table cannot make, because it rests on something that only the daemon knows. */
export function forbiddenByState(run: RunRecord, consequence: string): WardenError {
  const { problem, nextStep } = refusalByState(run, consequence);
  return new WardenError("conflict", `${runLabel(run)} ${problem}`, nextStep);
}

/** While a run is being taken over or handed back, its attempt is ending and can take nothing more. */
export function requireNoSwitch(run: RunRecord): void {
  const order = run.internal.switchOrder;
  if (!order) return;
  const what = `${runLabel(run)} is being ${order.interactive ? "taken over" : "handed back"}`;
  throw new WardenError("conflict", what, "try again in a moment");
}
