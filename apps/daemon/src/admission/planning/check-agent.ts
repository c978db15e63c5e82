import { badInput, type WardenError } from "@warden/base";
import { GENERIC_HARNESSES, type Harness, hasPlaceholder, PROMPT, PROMPT_FILE } from "@warden/harnesses";
import { COMMAND_HARNESS } from "@warden/protocol";
import type { AgentSettings } from "@warden/settings";

/** Refuses the settings of an agent that its harness cannot work with. `harness` is null for `shell`. */
export function checkAgent(name: string, settings: AgentSettings, harness: Harness | null): void {
  const refusal = (key: keyof AgentSettings, problem: string, nextStep: string): WardenError =>
    badInput(`config.yaml: "agents.${name}.${key}" ${problem}`, nextStep);
  const { command, model, args } = settings;
  if (args && !harness)
    throw refusal("args", "is for a harness, and this agent runs commands", "take it out");
  const reserved = harness?.findReserved?.(args ?? []);
  if (harness && reserved)
    throw refusal(
      "args",
      `has "${reserved.argument}", which would break warden's control of ${harness.name}`,
      reserved.instead,
    );
  const isGeneric = harness !== null && GENERIC_HARNESSES.includes(harness);
  if (isGeneric && !command) {
    throw refusal(
      "command",
      `is missing, and the harness ${harness.name} has no program of its own`,
      "give the program and its arguments as a list",
    );
  }
  if (!isGeneric && command) {
    throw refusal(
      "command",
      `is only for the harness ${GENERIC_HARNESSES.map((each) => each.name).join(" or ")}`,
      "set `harness`, or use `binary` for another program and `args` for its options",
    );
  }
  if (harness?.name !== COMMAND_HARNESS) {
    if (!command?.some(hasPlaceholder)) return;
    throw refusal(
      "command",
      `has a placeholder, which only the harness ${COMMAND_HARNESS} fills`,
      "take it out",
    );
  }
  if (!command?.slice(1).some(hasPlaceholder)) {
    throw refusal(
      "command",
      `has no ${PROMPT} or ${PROMPT_FILE} among its arguments, so the program would never get its task`,
      `add one, as in [my-agent, --task, "${PROMPT}"]`,
    );
  }
  if (model !== undefined)
    throw refusal(
      "model",
      "cannot be passed to a plain program",
      "put the program's own option in `command`",
    );
}
