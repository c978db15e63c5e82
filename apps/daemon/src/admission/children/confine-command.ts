import { findHarness } from "@warden/harnesses";
import { taskOf } from "@warden/presentation";
import type { RunSpec } from "@warden/protocol";
import type { Grant } from "../../runs/lineage.ts";
import type { RunRecord } from "../../runs/record.ts";
import { widening } from "./widening.ts";

/**
 * A command has no permission prompts, so one that an agent dispatches is held to that agent's permissions. Tells whether
 * it must be approved first, and throws if no one would be asked.
 */
export function needsApproval(
  command: string[] | null,
  { env = {} }: RunSpec,
  parent: Pick<RunRecord, "command">,
  grant: Grant | null,
): boolean {
  // A parent that is a command, or whose harness has no prompts, can run anything by itself.
  if (command === null || grant === null || parent.command !== null) return false;
  if (!findHarness(grant.harness)?.capabilities.questions) return false;
  if (grant.permissions === "all" || grant.allow.includes("Bash")) return false;
  // A variable such as BASH_ENV would make an allowed command do something else.
  const isPlain = Object.keys(env).length === 0;
  if (isPlain && grant.allow.includes(`Bash(${taskOf({ prompt: null, command })})`)) return false;
  if (grant.permissions === "ask") return true;
  throw widening(
    "run a command that its parent may not run unasked",
    "dispatch a prompt, or give the parent an --allow rule that names the command",
  );
}
