import fs from "node:fs";
import path from "node:path";
import { codexHookApproval, writeFiles } from "@warden/test-kit";

export const DONE = { text: "Done." };
export const call = (name, input = {}) => ({ text: "Calling it.", tool: { name, input } });
export const shell = (command) => ({ text: "Running it.", shell: command });
export const steps = (model) => model.requests.filter(({ isSideRequest }) => !isSideRequest);
export const hook = (command) => [{ hooks: [{ type: "command", command }] }];

export const asks = async (fleet, id, after?) =>
  (await fleet.when(id, "asks", ({ question }) => question && question.id !== after?.id)).question;
export const receipts = async (fleet, id) =>
  (await fleet.events(id)).flatMap(({ data }) => data.receipt ?? []);

/** Gives the user a hook of Codex's, which they have reviewed. */
export function addCodexHook(fleet, event, command) {
  const file = path.join(fleet.home, ".codex/hooks.json");
  writeFiles(fleet.home, { ".codex/hooks.json": { hooks: { [event]: hook(command) } } });
  fs.appendFileSync(path.join(fleet.home, ".codex/config.toml"), codexHookApproval(file, event, command));
}

const BLOCK = "if grep -q FORBIDDEN; then echo not today >&2; exit 2; fi";

/** Has each harness keep from the model any text with the word FORBIDDEN, and say "not today". */
export function blockForbidden(fleet) {
  addCodexHook(fleet, "UserPromptSubmit", BLOCK);
  writeFiles(fleet.home, {
    ".claude/settings.json": { hooks: { UserPromptSubmit: hook(BLOCK) } },
    ".pi/agent/extensions/block.ts": `export default (pi) => pi.on("input", ({ text }, { ui }) => {
      if (!text.includes("FORBIDDEN")) return { action: "continue" };
      ui.notify("not today");
      return { action: "handled" };
    });`,
  });
}
