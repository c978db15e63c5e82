import fs from "node:fs";

/** What the daemon needs to be the same one as in the installer's shell, and what runs from the API or a schedule need. */
const CARRIED = [
  "WARDEN_ADDR",
  "WARDEN_RUNTIME",
  "WARDEN_STORE_URL",
  "ANTHROPIC_API_KEY",
  "ANTHROPIC_AUTH_TOKEN",
  "ANTHROPIC_BASE_URL",
  "CLAUDE_CODE_OAUTH_TOKEN",
  "OPENAI_API_KEY",
  "OPENAI_BASE_URL",
  "CODEX_API_KEY",
  "GH_TOKEN",
  "GITHUB_TOKEN",
  "GITEA_TOKEN",
];

const HEADING = `# The environment of warden's service: one NAME="value" a line.
# After a change, run \`warden daemon restart\`.
`;

/** Adds the variables that `env` has and the file lacks, and returns their names. No line is ever changed. */
export function completeEnvironmentFile(file: string, env: NodeJS.ProcessEnv): string[] {
  const before = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : null;
  const added = CARRIED.filter(
    (name) => env[name] && !new RegExp(`^[\\s#]*${name}=`, "m").test(before ?? ""),
  );
  // systemd and sh read these escapes alike.
  const lines = added.map((name) => `${name}="${env[name]?.replace(/["\\$`]/g, "\\$&")}"\n`);
  const opening = before === null ? HEADING : /[^\n]$/.test(before) ? "\n" : "";
  if (before !== null) fs.chmodSync(file, 0o600);
  fs.appendFileSync(file, opening + lines.join(""), { mode: 0o600 });
  return added;
}
