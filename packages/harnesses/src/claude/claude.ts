import { findReserved } from "../common/reserved-arguments.ts";
import type { Assignment, Harness, Invocation } from "../harness.ts";
import { priceIn } from "../prices.ts";
import { claudeAccount } from "./account/account.ts";
import { CLAUDE_ARGUMENTS } from "./arguments.ts";
import { ClaudeConversation } from "./conversation.ts";
import { OWN_MODEL } from "./cost-meter.ts";
import { claudeInteractive } from "./interactive/invocation.ts";
import { commonInvocation, option } from "./launch.ts";

export const claude: Harness = {
  name: "claude",
  program: "claude",
  installHint: "install Claude Code with `npm install -g @anthropic-ai/claude-code`",
  testedVersion: "2.1.358",
  capabilities: {
    send: true,
    questions: true,
    resume: true,
    cost: "dollars",
    caps: true,
    attachments: "images",
    plan: true,
  },
  findReserved: (args) => findReserved(args, CLAUDE_ARGUMENTS),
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
  account: claudeAccount,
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
