import fs from "node:fs";
import path from "node:path";
import { claudeEnv, harnessBin, startModelServer } from "@warden/test-kit";
import { onTestFinished } from "vitest";
import { createPlace, startRunner } from "./runner.ts";

/** Real Claude Code, against a scripted model. */
export async function startClaude(prompt, { scripts = {}, work = {}, env = {}, ...options } = {}) {
  const model = await startModelServer({ scripts });
  onTestFinished(() => model.close());
  const binary = path.join(harnessBin(), "claude");
  const run = startRunner(agentWork({ binary, prompt, ...work }), {
    env: { ...claudeEnv(model.url), ...env },
    ...options,
  });
  return { ...run, steps: () => model.requests.filter(({ isSideRequest }) => !isSideRequest) };
}

const PRELUDE = `#!${process.execPath}
const fs = require("node:fs");
const say = (...lines) => lines.forEach((line) => console.log(JSON.stringify(line)));
const init = { type: "system", subtype: "init", session_id: "s1", model: "m" };
const text = (text) => ({ type: "assistant", message: { content: [{ type: "text", text }] } });
const result = (more) => ({ type: "result", subtype: "success", is_error: false, result: "ok", ...more });
const ask = (id, command) => ({
  type: "control_request",
  request_id: id,
  request: { subtype: "can_use_tool", tool_name: "Bash", input: { command }, tool_use_id: "call-" + id },
});
const onInput = (handle) =>
  require("node:readline").createInterface({ input: process.stdin }).on("line", (line) => handle(JSON.parse(line)));
const stayAlive = () => setInterval(() => {}, 1000);
`;

/** A script in place of `claude`, to misbehave on purpose. */
export function startStandIn(source, { work = {}, ...options } = {}) {
  const place = createPlace();
  const binary = path.join(place.root, "claude.cjs");
  fs.writeFileSync(binary, PRELUDE + source, { mode: 0o755 });
  return startRunner(agentWork({ binary, prompt: "work", ...work }), { place, ...options });
}

function agentWork(work) {
  const defaults = { model: null, permissions: "all", allow: [], resumeSession: null, isFollowUp: false };
  const settings = { instructions: null, prices: {}, stallMs: 100_000 };
  return { kind: "agent", harness: "claude", ...defaults, ...settings, ...work };
}
