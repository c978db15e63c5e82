import { Settings } from "@warden/settings";
import { expect, test } from "vitest";
import { loadAgents } from "../../../src/admission/planning/agents.ts";

test.each([
  [{ claude: { fallback: ["codx"] } }, 'names "codx", which is no agent'],
  [{ claude: { fallback: ["claude"] } }, "names the agent itself"],
  [{ claude: { fallback: ["shell"] } }, "takes no prompt"],
  [{ shell: { fallback: ["claude"] } }, "has no effect"],
])("the config %j is refused", (agents, problem) => {
  expect(() => loadAgents(Settings.parse({ agents }).agents)).toThrow(problem);
});
