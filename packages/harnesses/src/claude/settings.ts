import fs from "node:fs";
import path from "node:path";
import type { Environment } from "@warden/protocol";
import { asFields, asList, asTexts, type Fields, parseFields } from "../common/fields.ts";
import { folderOf, readUserFile } from "../common/user-files.ts";
import type { Assignment } from "../harness.ts";

export const CLAUDE_FOLDER = { path: ".claude", variable: "CLAUDE_CONFIG_DIR" };
export const PROJECT_SETTINGS = ".claude/settings.json";
export const LOCAL_SETTINGS = ".claude/settings.local.json";

/** The user's settings for the run's directory. In a sandbox a link could lead anywhere, so none is followed. */
export function ownSettings({ env, cwd }: Assignment, isSandboxed = false): Fields {
  const files = settingsFiles(env, cwd);
  const isPlain = (file: string): boolean => fs.existsSync(file) && fs.realpathSync(file) === file;
  return Object.assign({}, ...(isSandboxed ? files.filter(isPlain) : files).map(readSettings));
}

/** The later ones win. With no directory there is only the user's own. */
export function settingsFiles(env: Environment, cwd: string | null): string[] {
  const ofProject =
    cwd === null ? [] : [PROJECT_SETTINGS, LOCAL_SETTINGS].map((name) => path.join(cwd, name));
  return [path.join(folderOf(CLAUDE_FOLDER, env), "settings.json"), ...ofProject];
}

/** It has the user's projects, and part of the login. */
export function readState(env: Environment): Fields {
  return readSettings(path.join(env.CLAUDE_CONFIG_DIR || (env.HOME ?? "/"), ".claude.json"));
}

export function readSettings(file: string): Fields {
  return parseFields(readUserFile(file));
}

/** As Claude Code merges its own sources: lists add up, and of two other values the later wins. */
export function mergeSettings(...sources: Fields[]): Fields {
  const merged = new Map<string, unknown>();
  for (const [key, value] of sources.flatMap(Object.entries)) {
    const earlier = merged.get(key);
    if (Array.isArray(value)) merged.set(key, [...new Set([...asList(earlier), ...value])]);
    else merged.set(key, asFields(value) === value ? mergeSettings(asFields(earlier), value) : value);
  }
  return Object.fromEntries(merged);
}

/** A path such as that of `Edit(/src/**)` starts at the rule's source, which for warden's file is not the project. */
export function anchorRules(rules: unknown, folder: string): string[] {
  const pattern = folder.replace(/[*?[\]]/g, "\\$&");
  return asTexts(asList(rules)).map((rule) =>
    rule.replace(/^(Read|Edit|Write|NotebookEdit|Glob|Grep)\((?=\/[^/])/, (start) => `${start}/${pattern}`),
  );
}

export function commandHook(command: string): Fields[] {
  return [{ hooks: [{ type: "command", command }] }];
}
