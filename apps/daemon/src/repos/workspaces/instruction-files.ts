/** Where the harnesses look, in any folder of a checkout, for instructions and settings that people keep out of git. */
export const INSTRUCTION_FILES: readonly string[] = [
  ...["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md", "AGENTS.override.md", ".mcp.json", ".agents"],
  // Not the whole of `.claude`, where Claude Code also keeps worktrees.
  ...["CLAUDE.md", "settings.json", "settings.local.json"].map((name) => `.claude/${name}`),
  ...["agents", "commands", "hooks", "output-styles", "rules", "skills"].map((name) => `.claude/${name}`),
  ...["config.toml", "hooks.json", "agents", "rules", "skills"].map((name) => `.codex/${name}`),
  ".pi",
];
