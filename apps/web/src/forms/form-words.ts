import { toWardenError, WardenError } from "@warden/base";
import { flagOf, type RunOption } from "@warden/protocol";

/** The label of each option's field. */
export const LABELS = {
  prompt: "Task",
  command: "Command",
  project: "Project",
  repo: "Repository",
  cwd: "Folder",
  agent: "Agent",
  model: "Model",
  permissions: "Permissions",
  runtime: "Runtime",
  check: "Check",
  pr: "Pull request",
  name: "Name",
  max_usd: "Cost cap",
  base: "Base",
  timeout: "Timeout",
  tags: "Tags",
} satisfies Partial<Record<RunOption, string>>;

export type FormOption = keyof typeof LABELS;

export const TRY_AGAIN = "change it, and try again";

const BY_SPELLING = new Map(
  Object.entries(LABELS).flatMap(([name, label]) => [
    [flagOf(name), `“${label}”`],
    [`"${name}"`, `“${label}”`],
  ]),
);
/** A command in backticks is matched too, so that the flags in it are passed over. */
const SPELLING = /`[^`]*`|(?<=^|[\s(])(--[a-z][a-z-]*|"[a-z_]+(\[\d+\])?")/g;

/** The daemon names flags and JSON keys. This names the form's fields, and drops advice that a form cannot follow. */
export function inFormWords(error: unknown): WardenError | null {
  if (!error) return null;
  const { code, message, nextStep } = toWardenError(error);
  const advice = relabel(nextStep)
    .split(/[,;] or /)
    .filter((part) => !/(^|`)--[a-z]|openapi/i.test(part) && !/\s--[a-z]/.test(part.replace(/`[^`]*`/g, "")));
  return new WardenError(code, relabel(message), advice.join(", or ") || TRY_AGAIN);
}

function relabel(text: string): string {
  return text.replace(SPELLING, (found, _spelling, _index, at: number) => {
    // A quoted word after a noun is a value, as in: there is no agent "model".
    const isValue = found.startsWith('"') && !/(^|give |or |and )$/.test(text.slice(0, at));
    return (!isValue && BY_SPELLING.get(found.replace(/\[\d+\]/, ""))) || found;
  });
}
