import { expect, test } from "vitest";
import { inheritAgent, inheritSpec } from "../../../src/admission/planning/project-defaults.ts";

const PROJECT = {
  repo: "/app",
  agent: "pi",
  base: "develop",
  max_usd: 2,
  permissions: "ask",
  allow: ["Read"],
  env_names: [],
};
const KNOWN = { projects: { source: ({ repo }) => repo }, agents: new Map([["pi", { harness: "pi" }]]) };
const inherited = (spec) => inheritSpec(spec, PROJECT, KNOWN);

test("a project fills in only what a run leaves out", () => {
  expect(inherited({ project: "app", prompt: "p" })).toMatchObject({
    repo: "/app",
    agent: "pi",
    base: "develop",
  });
  const own = { project: "app", prompt: "p", agent: "codex", base: "main" };
  expect(inherited(own)).toMatchObject(own);
});

test("a command does not get the project's agent, and uncommitted changes do not get its base", () => {
  const spec = { project: "app", command: ["true"], include_dirty: true };
  expect(inherited(spec)).toEqual({ ...spec, repo: "/app" });
});

test("an agent in a project has the lower cap, the stricter permissions and the rules of both", () => {
  const agent = { harness: "pi", max_usd: 5, permissions: "edits", allow: ["Bash"] };
  expect(inheritAgent(agent, PROJECT)).toMatchObject({
    max_usd: 2,
    permissions: "edits",
    allow: ["Bash", "Read"],
  });
});
