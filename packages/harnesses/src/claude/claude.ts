import type { Assignment, Harness, Invocation } from "../harness.ts";
import { priceIn } from "../prices.ts";
import { ClaudeConversation } from "./conversation.ts";
import { OWN_MODEL } from "./cost-meter.ts";
import { claudeInteractive } from "./interactive/invocation.ts";
import { commonInvocation, option } from "./launch.ts";
import { loginSettings, loginState } from "./login-state.ts";
import { CLAUDE_FOLDER } from "./settings.ts";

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
    folder: CLAUDE_FOLDER,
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
    invocation: headlessInvocation,
    converse: (assignment, link) => new ClaudeConversation(assignment, link),
  },
};

function headlessInvocation(assignment: Assignment): Invocation {
  const { model, maxUsd, prices } = assignment;
  const common = commonInvocation(assignment, null);
  return {
    ...common,
    args: [
      "-p",
      "--verbose",
      ...["--input-format", "stream-json"],
      ...["--output-format", "stream-json"],
      // Only the echo of a message shows that it has passed the user's hooks.
      "--replay-user-messages",
      ...["--permission-prompt-tool", "stdio"],
      // It checks between a reply and the next request, which is sooner than anyone outside can, but at its own prices.
      ...option("--max-budget-usd", priceIn(prices, model) ? null : maxUsd),
      ...common.args,
    ],
    env: { ...common.env, CLAUDE_CODE_EMIT_SESSION_STATE_EVENTS: "1" },
  };
}
