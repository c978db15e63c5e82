import { DEFAULT_FIX_ROUNDS, type Project, type RunSpec } from "@warden/protocol";
import type { CheckPlan } from "../../runs/record.ts";

/** The check of a run that has a workspace. A blank command turns its project's check off. */
export function planCheck({ check, fix }: RunSpec, project: Project | null): CheckPlan | undefined {
  const command = check ?? project?.check;
  return command?.trim() ? { command, fix: fix ?? DEFAULT_FIX_ROUNDS } : undefined;
}
