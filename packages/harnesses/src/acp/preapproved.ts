import fs from "node:fs";
import path from "node:path";
import { isWithin } from "@warden/files";
import { isAllowed } from "../common/allow-rules.ts";
import type { Assignment } from "../harness.ts";
import type { KnownCall } from "./tool-calls.ts";

const EDITS = ["edit", "delete", "move"];
/** An edit of git's or an agent's own settings could make a command run unasked. */
const SETTINGS = /(^|\/)(\.git|\.gemini|\.qwen|\.opencode|\.copilot|\.claude|opencode\.jsonc?)(\/|$)/i;

/** Whether the call needs no permission: it fits a rule, edits files of the work, or reads an attached file. */
export function isPreapproved({ kind, command, paths }: KnownCall, assignment: Assignment): boolean {
  const { cwdInside: cwd, checkout, allow, attachmentsDir, isPlanning } = assignment;
  if (kind === "execute") return isAllowed(command ?? "", allow);
  const isEdit = EDITS.includes(kind ?? "") && !isPlanning;
  const folder = isEdit ? (checkout?.workspace ?? cwd) : kind === "read" ? attachmentsDir : null;
  if (!folder || paths.length === 0) return false;
  const root = withoutLinks(folder);
  return paths
    .map((file) => withoutLinks(path.isAbsolute(file) ? file : `${cwd}/${file}`))
    .every((file) => isWithin(root, file) && !SETTINGS.test(path.relative(root, file)) && !isLink(file));
}

/** The file and its last folders may not exist yet. */
function withoutLinks(file: string): string {
  try {
    return fs.realpathSync.native(file);
  } catch {
    const folder = path.dirname(file);
    return folder === file ? file : path.join(withoutLinks(folder), path.basename(file));
  }
}

/** Only a link to nothing is left unresolved, and a write through it could make a file anywhere. */
function isLink(file: string): boolean {
  try {
    return fs.lstatSync(file).isSymbolicLink();
  } catch {
    return false;
  }
}
