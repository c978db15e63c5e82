import type { Assignment, Harness } from "../harness.ts";
import { priceIn } from "../prices.ts";
import { ClaudeConversation } from "./conversation.ts";
import { OWN_MODEL } from "./cost-meter.ts";
import { claudeInteractive } from "./interactive/invocation.ts";
import { loginSettings, loginState } from "./login-state.ts";

export const claude: Harness = {
  name: "claude",
  program: "claude",
  installHint: "install Claude Code with `npm install -g @anthropic-ai/claude-code`",
  testedVersion: "2.1.358",
  capabilities: { send: true, questions: true, resume: true, cost: "dollars" },
  markers: [
    "AI_AGENT",
    "CLAUDECODE",
    "CLAUDE_CODE_CHILD_NOTES_DIR",
    "CLAUDE_CODE_CHILD_SESSION",
    "CLAUDE_CODE_ENTRYPOINT",
    "CLAUDE_CODE_EXECPATH",
    "CLAUDE_CODE_MESSAGING_SOCKET",
    "CLAUDE_CODE_MESSAGING_TOKEN",
    "CLAUDE_CODE_PERSONS_COREDUMP_FILTER",
    "CLAUDE_CODE_SESSION_ATTENDED",
    "CLAUDE_CODE_SESSION_ID",
    "CLAUDE_CODE_STARTER_READS_FOLDER_SETTINGS",
    "CLAUDE_EFFORT",
    "CLAUDE_PID",
  ],
  account: {
    credentials: [
      "ANTHROPIC_API_KEY",
      "ANTHROPIC_AUTH_TOKEN",
      "CLAUDE_CODE_OAUTH_TOKEN",
      "ANTHROPIC_CUSTOM_HEADERS",
    ],
    settings: [
      "ANTHROPIC_BASE_URL",
      "ANTHROPIC_MODEL",
      "ANTHROPIC_DEFAULT_HAIKU_MODEL",
      "ANTHROPIC_DEFAULT_OPUS_MODEL",
      "ANTHROPIC_DEFAULT_SONNET_MODEL",
      "API_TIMEOUT_MS",
      "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC",
      "CLAUDE_CODE_MAX_OUTPUT_TOKENS",
      "CLAUDE_CODE_MAX_RETRIES",
      "CLAUDE_CODE_SUBAGENT_MODEL",
      "DISABLE_AUTOUPDATER",
      "DISABLE_ERROR_REPORTING",
      "DISABLE_TELEMETRY",
    ],
    folder: { path: ".claude", variable: "CLAUDE_CONFIG_DIR" },
    loginFiles: [".credentials.json"],
    settingsFiles: { "settings.json": loginSettings },
    conversations: "projects",
    stateFile: { name: ".claude.json", excerpt: loginState },
  },
  async findUnpriced({ model: named, prices, env }) {
    const model = named ?? env.ANTHROPIC_MODEL;
    return model && !OWN_MODEL.test(model) && !priceIn(prices, model) ? model : null;
  },
  interactive: claudeInteractive,
  headless: {
    invocation: (assignment) => ({
      args: headlessArgs(assignment),
      env: {
        CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: "1",
        // It never empties its temporary folder, which it otherwise shares with the user's own sessions.
        CLAUDE_CODE_TMPDIR: assignment.scratchDir,
      },
    }),
    converse: (assignment, link) => new ClaudeConversation(assignment, link),
  },
};

function headlessArgs({ model, instructions, allow, resumeSession, maxUsd, prices }: Assignment): string[] {
  return [
    "-p",
    "--verbose",
    ...["--input-format", "stream-json"],
    ...["--output-format", "stream-json"],
    // Never the bypass mode, which root is refused: to allow everything, the runner says yes to each prompt.
    ...["--permission-mode", "acceptEdits"],
    ...["--permission-prompt-tool", "stdio"],
    ...option("--model", model),
    ...option("--append-system-prompt", instructions),
    ...option("--resume", resumeSession),
    // It checks between a reply and the next request, which is sooner than anyone outside can, but at its own prices.
    ...option("--max-budget-usd", priceIn(prices, model) ? null : maxUsd),
    // --allowedTools would split a rule at commas and spaces.
    ...option("--settings", allow.length > 0 ? JSON.stringify({ permissions: { allow } }) : null),
  ];
}

/** One word, so that a value that starts with a dash is not taken for a flag. */
function option(flag: string, value: string | number | null): string[] {
  return value === null ? [] : [`${flag}=${value}`];
}
