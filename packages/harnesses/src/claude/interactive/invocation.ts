import { asFields, asNumber, asText, type Fields } from "../../common/fields.ts";
import { HOOK_TIMEOUT_S, SIGNAL_FILES, script, signalCommand } from "../../common/hook-script.ts";
import { inputBoxAt } from "../../common/input-box.ts";
import { promptArguments } from "../../common/typed.ts";
import type { Interactive, TerminalAssignment } from "../../interactive.ts";
import { commonInvocation } from "../launch.ts";
import { ownSettings } from "../settings.ts";
import { ClaudeFollower } from "./follower.ts";

const REPORTING = [
  "SessionStart",
  "MessageDisplay",
  "PreToolUse",
  "PostToolUse",
  "PostToolUseFailure",
  "Stop",
  "StopFailure",
];
const WAITING = ["UserPromptSubmit", "PermissionRequest", "PostToolBatch"];
/** What a subagent or a request for a title costs does not by itself refresh the status line. */
const REFRESH_S = { capped: 2, uncapped: 10 };

const WATCH_SESSION = `# No hook fires on Esc or for a menu. Claude Code's session file shows both, so each change is passed on.
mkdir "\${0%/*}/watching.$CLAUDE_PID" 2>/dev/null || exit 0
exec </dev/null >/dev/null 2>&1
while sleep 0.25 && kill -0 "$CLAUDE_PID"; do
  now=
  read -r now <"\${CLAUDE_CONFIG_DIR:-$HOME/.claude}/sessions/$CLAUDE_PID.json"
  [ -z "$now" ] || [ "$now" = "$last" ] || printf '%s' "$now" | ${signalCommand("session")}
  last=$now
done &
`;

export const claudeInteractive: Interactive = {
  invocation(assignment) {
    const common = commonInvocation(assignment, settings(assignment));
    const prompt = promptArguments(withMentions(assignment));
    return {
      ...common,
      args: [...common.args, "--", ...prompt],
      files: { ...common.files, ...SIGNAL_FILES, "watch.sh": WATCH_SESSION },
      hasPrompt: prompt.length > 0,
    };
  },
  follow: (assignment, link) => new ClaudeFollower(assignment, link),
  input: {
    read: (screen) =>
      inputBoxAt(screen, (y) => /^[❯!]/.test(screen.lines[y] ?? "") && /^─/.test(screen.lines[y - 1] ?? "")),
    // It stashes the draft, and puts it back after the next prompt.
    draftKey: "C-s",
  },
  hidesQuestions: false,
  busySign: /esc to interrupt/,
  conversationGone: /No conversation found with session ID/,
};

/** In a terminal, it shows the model an image that the prompt mentions. */
function withMentions({ prompt, images }: TerminalAssignment): string {
  return [prompt, ...images.map(({ path }) => `@"${path}"`)].join("\n");
}

function settings(assignment: TerminalAssignment): Fields {
  const own = ownSettings(assignment, assignment.sandbox !== undefined);
  if (own.disableAllHooks === true && assignment.isCapped) {
    throw new Error("disableAllHooks is set in Claude Code's settings, so a cap cannot be enforced");
  }
  const hook = (command: string): Fields => ({ type: "command", command, timeout: HOOK_TIMEOUT_S });
  const hooks = [...REPORTING, ...WAITING].map((event) => {
    const commands = [signalCommand("hook", WAITING.includes(event))];
    if (event === "SessionStart") commands.push(script("watch.sh"));
    return [event, [{ hooks: commands.map(hook) }]];
  });
  return {
    hooks: Object.fromEntries(hooks),
    statusLine: statusLine(asFields(own.statusLine), assignment),
  };
}

/** The status line is the only source of the cost. It replaces the user's, so it runs that too. */
function statusLine(own: Fields, { isCapped }: TerminalAssignment): Fields {
  const ownCommand = asText(own.command);
  const feed = `printf '%s\\n' "$warden_input" |`;
  const command = [
    "warden_input=$(cat)",
    `${feed} ${signalCommand("status")}`,
    ...(ownCommand === null ? [] : [`${feed} {\n${ownCommand}\n}`]),
  ].join("\n");
  const wanted = isCapped ? REFRESH_S.capped : REFRESH_S.uncapped;
  const refreshInterval = Math.min(asNumber(own.refreshInterval) ?? wanted, wanted);
  return { ...own, type: "command", command, refreshInterval };
}
