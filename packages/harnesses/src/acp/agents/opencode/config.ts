import fs from "node:fs";
import path from "node:path";
import type { Environment } from "@warden/protocol";
import { asFields, asText, type Fields } from "../../../common/fields.ts";
import { folderOf, readUserFile } from "../../../common/user-files.ts";
import { parseSettings, readSettings } from "../settings-file.ts";

export const DATA_HOME = { path: ".local/share", variable: "XDG_DATA_HOME" };
export const LOGIN_FILE = "opencode/auth.json";
const CONFIG_HOME = { path: ".config", variable: "XDG_CONFIG_HOME" };
/** An administrator's config, which wins over the user's. */
const MANAGED = process.platform === "darwin" ? "/Library/Application Support/opencode" : "/etc/opencode";
const NAMES = ["opencode.json", "opencode.jsonc"];

/** The user's config as OpenCode merges it, with that of the project if `cwd` is given. */
export function readConfig(env: Environment, cwd: string | null): Fields {
  return readLayers(env, cwd).reduce(mergeConfigs);
}

/** Each source of the config, the weakest first. */
export function readLayers(env: Environment, cwd: string | null): Fields[] {
  const inFolder = (folder: string): string[] => NAMES.map((name) => path.join(folder, name));
  const projects = cwd === null ? [] : projectFolders(cwd);
  const global = path.join(folderOf(CONFIG_HOME, env), "opencode");
  const files = [
    path.join(global, "config.json"),
    ...inFolder(global),
    ...(env.OPENCODE_CONFIG ? [env.OPENCODE_CONFIG] : []),
    ...projects.flatMap(inFolder),
    ...projects.flatMap((folder) => inFolder(path.join(folder, ".opencode"))),
    ...inFolder(path.join(env.HOME ?? "/", ".opencode")),
    ...(env.OPENCODE_CONFIG_DIR ? inFolder(env.OPENCODE_CONFIG_DIR) : []),
  ];
  return [...files.map(readSettings), inlineConfig(env), ...inFolder(MANAGED).map(readSettings)];
}

/** This one wins over the files. */
export function inlineConfig(env: Environment): Fields {
  return parseSettings(env.OPENCODE_CONFIG_CONTENT ?? "");
}

/** What `opencode auth login` has stored, by provider. */
export function readLogins(env: Environment): Fields {
  return readSettings(path.join(folderOf(DATA_HOME, env), LOGIN_FILE));
}

export function mergeConfigs(under: Fields, over: Fields): Fields {
  const merged = Object.entries(over).map(([name, value]) => [
    name,
    asFields(value) === value ? mergeConfigs(asFields(under[name]), asFields(value)) : value,
  ]);
  return { ...under, ...Object.fromEntries(merged) };
}

/** A value may name a variable, or a file by its whole path. */
export function resolveValue(value: unknown, env: Environment): string | null {
  const resolved = asText(value)?.replace(/\{(env|file):([^}]+)\}/g, (_, kind: string, name: string) =>
    kind === "env" ? (env[name] ?? "") : readUserFile(name.replace(/^~/, () => env.HOME ?? "")).trim(),
  );
  return asText(resolved);
}

/** From the top of the repository down to `folder`. */
function projectFolders(folder: string): string[] {
  const parent = path.dirname(folder);
  const isTop = parent === folder || fs.existsSync(path.join(folder, ".git"));
  return isTop ? [folder] : [...projectFolders(parent), folder];
}
