import type { Assignment, Harness } from "../harness.ts";
import { ClaudeConversation } from "./conversation.ts";
import { claudeInteractive } from "./interactive.ts";

export const claude: Harness = {
  name: "claude",
  program: "claude",
  installHint: "install Claude Code with `npm install -g @anthropic-ai/claude-code`",
  capabilities: { questions: true, liveCost: true, resume: true },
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

function headlessArgs({ model, allow, resumeSession, maxUsd }: Assignment): string[] {
  return [
    "-p",
    "--verbose",
    ...["--input-format", "stream-json"],
    ...["--output-format", "stream-json"],
    // Never the bypass mode, which root is refused: to allow everything, the runner says yes to each prompt.
    ...["--permission-mode", "acceptEdits"],
    ...["--permission-prompt-tool", "stdio"],
    ...option("--model", model),
    ...option("--resume", resumeSession),
    // It checks between a reply and the next request, which is sooner than anyone outside can.
    ...option("--max-budget-usd", maxUsd),
    // --allowedTools would split a rule at commas and spaces.
    ...option("--settings", allow.length > 0 ? JSON.stringify({ permissions: { allow } }) : null),
  ];
}

/** One word, so that a value that starts with a dash is not taken for a flag. */
function option(flag: string, value: string | number | null): string[] {
  return value === null ? [] : [`${flag}=${value}`];
}
