import fs from "node:fs";
import { CARRIED_VARIABLES } from "./carried-variables.ts";

const ASSIGNMENT = /^[ \t]*(\w+)=(?:"((?:\\.|[^"\\])*)"|'([^']*)'|(.*))/gm;
const HEADING = `# The environment of warden's service: one NAME="value" a line.
# After a change, run \`warden daemon restart\`.
`;

/** Adds the variables that `env` has and the file lacks, and returns their names. No line is ever changed. */
export function completeEnvironmentFile(file: string, env: NodeJS.ProcessEnv): string[] {
  const before = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : null;
  const added = missingFrom(before ?? "", env);
  // systemd and sh read these escapes alike.
  const lines = added.map((name) => `${name}="${env[name]?.replace(/["\\$`]/g, "\\$&")}"\n`);
  const opening = before === null ? HEADING : /[^\n]$/.test(before) ? "\n" : "";
  if (before !== null) fs.chmodSync(file, 0o600);
  fs.appendFileSync(file, opening + lines.join(""), { mode: 0o600 });
  return added;
}

/** The variables that the file would give a service once it was completed from `env`. It is not written. */
export function completedEnvironment(file: string, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  const text = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : "";
  const written = [...text.matchAll(ASSIGNMENT)].map(([, name, doubleQuoted, singleQuoted, bare]) => [
    name,
    doubleQuoted?.replace(/\\(["\\$`])/g, "$1") ?? singleQuoted ?? bare?.trim(),
  ]);
  return Object.fromEntries([...missingFrom(text, env).map((name) => [name, env[name]]), ...written]);
}

/** A line that is commented out counts as there, so that a user can keep a variable out. */
function missingFrom(text: string, env: NodeJS.ProcessEnv): string[] {
  return CARRIED_VARIABLES.filter((name) => env[name] && !new RegExp(`^[\\s#]*${name}=`, "m").test(text));
}
