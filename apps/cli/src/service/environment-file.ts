import fs from "node:fs";
import path from "node:path";
import { carriedVariables, cloudCredentials, type Occasion } from "./carried-variables.ts";

/** What service.env would be once it had taken this shell's variables. */
export interface CompletedFile {
  text: string;
  variables: NodeJS.ProcessEnv;
  copied: string[];
  /** Those for which the file keeps another value than the shell's. */
  differing: string[];
  /** Credentials that the shell has and the file does not mention. */
  leftOut: string[];
}

const ASSIGNMENT = /^[ \t]*(\w+)=(?:"((?:\\.|[^"\\])*)"|'([^']*)'|(.*))/gm;
const HEADING = `# The environment of warden's service: one NAME="value" a line.
# After a change, run \`warden daemon restart\`.
`;
const NAMES_FILES = /^KUBECONFIG$|_(HOME|DIR|FILE|BUNDLE|CERTS|CAINFO|CREDENTIALS)$/;

/** Adds the variables that `env` has and the file lacks. It writes nothing. */
export function completeEnvironmentFile(
  file: string,
  env: NodeJS.ProcessEnv,
  occasion: Occasion,
): CompletedFile {
  const stored = fs.existsSync(file) ? fs.readFileSync(file, "utf8") : HEADING;
  // Neither systemd nor sh understands a byte order mark, and sh would take a carriage return for part of a value.
  const clean = stored
    .replace(/^\uFEFF/, "")
    .replaceAll("\r\n", "\n")
    .replace(/[^\n]$/, "$&\n");
  const before = occasion.isInstall && env.SSH_AUTH_SOCK ? withoutDeadAgent(clean) : clean;
  // A line that is commented out counts as there, so that a user can keep a variable out.
  const isMentioned = (name: string): boolean => new RegExp(`^[ \\t#]*${name}=`, "m").test(before);
  const shells = (name: string): string => withWholePaths(name, env[name] ?? "");

  const carried = carriedVariables(env, occasion);
  const copied = carried.filter((name) => !isMentioned(name));
  // systemd and sh read these escapes alike.
  const lines = copied.map((name) => `${name}="${shells(name).replace(/["\\$`]/g, "\\$&")}"\n`);
  const text = before + lines.join("");
  const variables = variablesIn(text);
  return {
    text,
    variables,
    copied,
    differing: carried.filter((name) => name in variables && variables[name] !== shells(name)),
    leftOut: cloudCredentials(env).filter((name) => !carried.includes(name) && !isMentioned(name)),
  };
}

function variablesIn(text: string): NodeJS.ProcessEnv {
  return Object.fromEntries(
    [...text.matchAll(ASSIGNMENT)].map(([, name, doubleQuoted, singleQuoted, bare]) => [
      name,
      doubleQuoted?.replace(/\\(["\\$`])/g, "$1") ?? singleQuoted ?? bare?.trim(),
    ]),
  );
}

/** An SSH agent's socket often lasts for one login, so this is the one line that a later installation replaces. */
function withoutDeadAgent(text: string): string {
  const socket = variablesIn(text).SSH_AUTH_SOCK;
  return socket && !fs.existsSync(socket) ? text.replace(/^[ \t]*SSH_AUTH_SOCK=.*\n/gm, "") : text;
}

/** The daemon does not work in this shell's directory. */
function withWholePaths(name: string, value: string): string {
  if (!NAMES_FILES.test(name)) return value;
  const files = name === "KUBECONFIG" ? value.split(path.delimiter) : [value];
  return files.map((file) => (/^[^/~]/.test(file) ? path.resolve(file) : file)).join(path.delimiter);
}
