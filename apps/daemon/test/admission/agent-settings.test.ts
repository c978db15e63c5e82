import { AgentSettings } from "@warden/settings";
import { expect, test } from "vitest";
import { loadAgents } from "../../src/admission/planning/agents.ts";

test.for<[object, string]>([
  [{ harness: "command" }, '"agents.mine.command" is missing'],
  [{ harness: "command", command: ["my-agent"] }, '"agents.mine.command" has no {prompt} or {prompt_file}'],
  [{ harness: "command", command: ["my-agent", "{prompt}"], model: "any" }, '"agents.mine.model" cannot'],
  [{ harness: "acp" }, '"agents.mine.command" is missing'],
  [{ harness: "acp", command: ["my-agent", "{prompt}"] }, '"agents.mine.command" has a placeholder'],
  [{ harness: "codex", command: ["codex"] }, '"agents.mine.command" is only for the harness'],
  [{ harness: "shell", args: ["-x"] }, '"agents.mine.args" is for a harness'],
  [{ args: ["--permission-mode", "plan"] }, '"agents.mine.args" has "--permission-mode"'],
])("the agent %j is refused by its key", ([settings, message]) => {
  expect(() => loadAgents({ mine: AgentSettings.parse(settings) })).toThrow(message);
});
