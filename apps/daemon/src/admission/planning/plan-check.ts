import { DEFAULT_FIX_ROUNDS, type RunSpec } from "@warden/protocol";
import type { CheckPlan } from "../../runs/record.ts";

/** The check of a run that has a workspace. A blank command turns off the `usual` one, which is its project's. */
export function planCheck({ check, fix }: RunSpec, usual: string | null): CheckPlan | undefined {
  const command = check ?? usual;
  return command?.trim() ? { command, fix: fix ?? DEFAULT_FIX_ROUNDS } : undefined;
}
