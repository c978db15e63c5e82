import { type ArgumentRules, INSTEAD } from "../common/reserved-arguments.ts";

export const CLAUDE_ARGUMENTS: ArgumentRules = {
  reserved: [
    [INSTEAD.protocol, "-p --print --input-format --output-format --replay-user-messages --sdk-url"],
    [INSTEAD.permissions, "--permission-mode --permission-prompt-tool --permission-prompts"],
    [INSTEAD.permissions, "--dangerously-skip-permissions --allow-dangerously-skip-permissions"],
    [INSTEAD.permissions, "--allowedTools --allowed-tools --enable-auto-mode --plan-mode-required"],
    [INSTEAD.session, "-c --continue -r --resume --session-id --fork-session --from-pr --teleport"],
    [INSTEAD.session, "--no-session-persistence --resume-session-at --rewind-files"],
    [INSTEAD.settings, "--settings --managed-settings"],
    ["leave it out, since it turns off the hooks that warden relies on", "--bare --safe-mode"],
    ["use --max-usd", "--max-budget-usd"],
    [INSTEAD.model, "--model"],
    [INSTEAD.instructions, "--append-system-prompt --append-system-prompt-file"],
    [INSTEAD.folder, "-w --worktree --tmux --cwd"],
    [INSTEAD.elsewhere, "--bg --background --cloud --remote --environment --desktop --remote-control --rc"],
    [INSTEAD.noWork, "-h --help -v --version --init-only"],
  ],
  switches: [
    "--allow-account-switch --ax-screen-reader --brief --chrome --no-chrome --disable-slash-commands",
    "--exclude-dynamic-system-prompt-sections --forward-subagent-text --ide --include-hook-events",
    "--include-partial-messages --restricted --strict-mcp-config --verbose",
  ].join(" "),
  lists: "--add-dir --betas --disallowedTools --disallowed-tools --file --mcp-config --tools",
  joinsShortFlags: true,
};
