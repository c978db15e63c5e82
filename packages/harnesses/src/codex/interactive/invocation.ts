import { createHash } from "node:crypto";
import type { Fields } from "../../common/fields.ts";
import { HOOK_TIMEOUT_S, SIGNAL_FILES, script, signalCommand } from "../../common/hook-script.ts";
import { inputBoxAt } from "../../common/input-box.ts";
import { promptArguments } from "../../common/typed.ts";
import type { Interactive, Screen, TerminalAssignment } from "../../interactive.ts";
import { keyWithoutGateway } from "../account/key-provider.ts";
import { trustFromCheckout } from "../checkout.ts";
import { overrideArguments } from "../config.ts";
import { CodexFollower } from "./follower.ts";

const REPORTING = ["SessionStart", "SubagentStart", "UserPromptSubmit", "PreToolUse"];
const WAITING = ["PermissionRequest", "PostToolUse"];

const HOOK = `# No hook tells of tokens or of a turn that failed. Each thread's rollout file does, so its new lines are passed on.
exec 2>/dev/null
input=$(cat)
rollout=\${input#*'"transcript_path":"'}
rollout=\${rollout%%'"'*}
if [ "$rollout" != "\${rollout#/}" ] && mkdir "\${0%/*}/following.\${rollout##*/}" 2>/dev/null; then
  size=$(wc -c <"$rollout")
  (
    # Codex waits for whatever holds the hook's output open.
    exec </dev/null >/dev/null
    {
      # The thread's settings, which name its service tier, are written before its first hook runs.
      head -c "$size" "$rollout" | grep -E '^.{0,120}"type":"thread_settings_applied"' | tail -n 1
      exec tail -c "+$((size + 1))" -F "$rollout"
    } |
      grep --line-buffered -E '^.{0,80}"type":"(token_usage_record|event_msg)"' |
      while IFS= read -r line; do printf '%s' "$line" | ${signalCommand("rollout")}; done
  ) &
fi
printf '%s' "$input" | ${signalCommand("hook")} "$@"
`;

export const codexInteractive: Interactive = {
  invocation(assignment) {
    const { model, permissions, resumeSession } = assignment;
    const prompt = promptArguments(assignment.prompt);
    return {
      args: [
        ...(resumeSession === null ? [] : ["resume", "--cd=."]),
        // Its shared server would outlive the run, and do the work outside it.
        "--no-daemon",
        `--sandbox=${permissions === "all" ? "danger-full-access" : "workspace-write"}`,
        "--ask-for-approval=on-request",
        ...(model === null ? [] : [`--model=${model}`]),
        ...overrideArguments(overrides(assignment)),
        ...assignment.images.map(({ path }) => `--image=${path}`),
        ...assignment.userArgs,
        ...["--", ...(resumeSession === null ? [] : [resumeSession]), ...prompt],
      ],
      env: {},
      files: { ...SIGNAL_FILES, "hook.sh": HOOK },
      hasPrompt: prompt.length > 0,
    };
  },
  follow: (assignment, link) => new CodexFollower(assignment, link),
  input: {
    read: (screen) =>
      screen.cursor.isVisible && !isResuming(screen)
        ? inputBoxAt(screen, (y) => /^[›!]/.test(screen.lines[y] ?? ""))
        : null,
    // It moves the draft to the history.
    draftKey: "C-c",
  },
  hidesQuestions: true,
  busySign: /esc to interrupt\)/,
  conversationGone: /No saved session found|no rollout found/,
};

/** It draws its input box before it has found the conversation, and what is typed there is lost if it does not. */
function isResuming({ lines }: Screen): boolean {
  return lines.some((line) => line.trim() === "Resuming session…");
}

/** Each of warden's hooks is vouched for by its hash, for this process only. Any other still needs the user's review. */
function overrides(assignment: TerminalAssignment): Fields {
  const { instructions, sandbox } = assignment;
  const { projects, hookState } = trustFromCheckout(assignment);
  const settings: Fields = {
    ...keyWithoutGateway(assignment.env),
    // These tools start other tasks and worktrees, whose work would never reach the run's branch.
    "mcp_servers.codex_tui": { command: "true", enabled: false },
    projects: sandbox ? { [sandbox.folder]: { trust_level: "trusted" } } : projects,
    ...(instructions !== null && { developer_instructions: instructions }),
  };
  for (const event of [...REPORTING, ...WAITING]) {
    const command = script("hook.sh", ...(WAITING.includes(event) ? ["wait"] : []));
    const name = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
    const handler = { async: false, command, timeout: HOOK_TIMEOUT_S, type: "command" };
    const hash = createHash("sha256").update(JSON.stringify({ event_name: name, hooks: [handler] }));
    settings[`hooks.${event}`] = [{ hooks: [handler] }];
    hookState[`/<session-flags>/config.toml:${name}:0:0`] = { trusted_hash: `sha256:${hash.digest("hex")}` };
  }
  return { ...settings, "hooks.state": hookState };
}
