import { findHarness } from "@warden/harnesses";
import { taskOf } from "@warden/presentation";
import type { RunSpec } from "@warden/protocol";
import type { Grant } from "../../runs/lineage.ts";
import type { RunRecord } from "../../runs/record.ts";
import { widening } from "./widening.ts";

/**
 * A command has no permission prompts, and nor have some agents, so one that an agent dispatches is held to that agent's
 * permissions. Tells whether it must be approved first, and throws if no one would be asked.
 */
export function needsApproval(
  { command, harness }: Pick<RunRecord, "command" | "harness">,
  { env = {} }: RunSpec,
  parent: Pick<RunRecord, "command">,
  grant: Grant | null,
): boolean {
  // A parent that is a command, or whose harness has no prompts, can run anything by itself.
  if (grant === null || parent.command !== null || !hasPrompts(grant.harness)) return false;
  if (command === null && hasPrompts(harness)) return false;
  if (grant.permissions === "all" || grant.allow.includes("Bash")) return false;
  // A variable such as BASH_ENV would make an allowed command do something else.
  const isPlain = command !== null && Object.keys(env).length === 0;
  if (isPlain && grant.allow.includes(`Bash(${taskOf({ prompt: null, command })})`)) return false;
  if (grant.permissions === "ask") return true;
  if (command === null)
    throw widening(
      "be an agent that runs commands unasked, since its parent may not",
      "leave out --agent, or give the parent --allow Bash",
    );
  throw widening(
    "run a command that its parent may not run unasked",
    "dispatch a prompt, or give the parent an --allow rule that names the command",
  );
}

function hasPrompts(harness: string): boolean {
  return findHarness(harness)?.capabilities.questions ?? false;
}
