import path from "node:path";
import type { Fields } from "../common/fields.ts";
import type { Assignment, Invocation } from "../harness.ts";
import { gatewaySettings } from "./account/base-url.ts";
import { fromCheckout } from "./checkout.ts";
import { anchorRules, commandHook, mergeSettings } from "./settings.ts";
import { withheldTools } from "./withheld-tools.ts";

/** The only way to skip the trust dialog that writes nothing to the user's files. It grants no permission. */
const SKIP_TRUST_DIALOG = "CLAUDE_CODE_SANDBOXED";
/** It says this of the rules in a workspace's files, also when warden's own settings repeat them. */
const RULES_IGNORED = /^Ignoring \d+ permissions\.(allow|additionalDirectories) .*has not been trusted/;

/**
 * Plan mode stops edits, but it still runs a command or an MCP tool that one of the user's rules allows. These rules
 * outrank those, and the runner denies each prompt. A `deny` rule would leave the shell out of the whole conversation.
 */
const PLANNING_SETTINGS = { permissions: { ask: ["Bash", "PowerShell", "Monitor", "mcp__*"] } };

/** What Claude Code is started with in either mode. `terminalSettings` is null for a headless run. */
export function commonInvocation(assignment: Assignment, terminalSettings: Fields | null): Invocation {
  const { cwd, env, model, instructions, resumeSession, permissions, allow, scratchDir } = assignment;
  const { userArgs, attachmentsDir, isPlanning, hasPlan, temporaryDir } = assignment;
  const checkout = fromCheckout(assignment);
  const isInteractive = terminalSettings !== null;
  const skipsDialog = isInteractive && checkout.isTrusted && !env[SKIP_TRUST_DIALOG];
  const settings = mergeSettings(
    checkout.settings,
    gatewaySettings(env),
    withheldTools(permissions, isInteractive),
    // --allowedTools would split a rule at commas and spaces.
    { permissions: { allow: anchorRules(allow, cwd) } },
    attachmentsDir === null ? {} : readOnlyFolder(attachmentsDir),
    isPlanning ? PLANNING_SETTINGS : {},
    // Otherwise a Claude Code that the agent starts would trust any folder.
    skipsDialog
      ? { hooks: { SessionStart: commandHook(`echo 'unset ${SKIP_TRUST_DIALOG}' >>"$CLAUDE_ENV_FILE"`) } }
      : {},
    terminalSettings ?? {},
  );
  const { mcpServers } = checkout;
  const hasServers = Object.keys(mcpServers).length > 0;
  return {
    args: [
      // Never the bypass mode, which root is refused: to allow everything, the runner says yes to each prompt.
      ...["--permission-mode", isPlanning ? "plan" : "acceptEdits"],
      ...option("--settings", path.join(scratchDir, "settings.json")),
      ...option("--mcp-config", hasServers ? path.join(scratchDir, "mcp.json") : null),
      ...option("--model", model),
      ...option("--append-system-prompt", instructions),
      ...option("--resume", resumeSession),
      // Naming these brings them back, to search with in place of the shell. A conversation keeps its first tools.
      ...option("--allowedTools", hasPlan ? "Glob(./**),Grep(./**)" : null),
      ...userArgs,
    ],
    // It never empties its temporary folder, which it otherwise shares with the user's own sessions.
    env: { CLAUDE_CODE_TMPDIR: temporaryDir, ...(skipsDialog && { [SKIP_TRUST_DIALOG]: "1" }) },
    files: {
      "settings.json": JSON.stringify(settings),
      ...(hasServers && { "mcp.json": JSON.stringify({ mcpServers }) }),
    },
    warnings: checkout.warnings,
    ...(checkout.isTrusted && { falseAlarm: RULES_IGNORED }),
  };
}

function readOnlyFolder(folder: string): Fields {
  return { permissions: { additionalDirectories: [folder], deny: anchorRules(["Edit(/**)"], folder) } };
}

/** One word, so that a value that starts with a dash is not taken for a flag. */
export function option(flag: string, value: string | number | null): string[] {
  return value === null ? [] : [`${flag}=${value}`];
}
