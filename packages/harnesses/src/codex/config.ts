import path from "node:path";
import { parseEnv } from "node:util";
import type { Environment } from "@warden/protocol";
import { parse } from "smol-toml";
import { asFields, type Fields, textFields } from "../common/fields.ts";
import { folderOf, readUserFile } from "../common/user-files.ts";

export const CODEX_FOLDER = { path: ".codex", variable: "CODEX_HOME" };
const SYSTEM_CONFIG = "/etc/codex/config.toml";

/** The user's `config.toml`. It is empty if it is not valid, which Codex itself reports. */
export function readConfig(env: Environment): Fields {
  return readToml(configFileOf(env));
}

/** The user's config over the machine's, which may be the one that chooses the provider. */
export function readProviderConfig(env: Environment): Fields {
  const [system, user] = [readToml(SYSTEM_CONFIG), readConfig(env)];
  const model_providers = { ...asFields(system.model_providers), ...asFields(user.model_providers) };
  return { ...system, ...user, model_providers };
}

/** The proxy that its `.env` names. Codex puts those variables over the ones that it is started with. */
export function readProxyVariables(env: Environment): Environment {
  const text = readUserFile(path.join(folderOf(CODEX_FOLDER, env), ".env"));
  return textFields(parseEnv(text), /^(https?|all|no)_proxy$/i);
}

export function configFileOf(env: Environment): string {
  return path.join(folderOf(CODEX_FOLDER, env), "config.toml");
}

function readToml(file: string): Fields {
  try {
    return parse(readUserFile(file));
  } catch {
    return {};
  }
}

/** The arguments that change settings for one process, and leave the user's file alone. */
export function overrideArguments(settings: Fields): string[] {
  return Object.entries(settings).flatMap(([key, value]) => ["-c", `${key}=${inlineToml(value)}`]);
}

function inlineToml(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(",")}]`;
  if (typeof value !== "object") return JSON.stringify(value);
  const pairs = Object.entries(asFields(value)).map(
    ([key, each]) => `${JSON.stringify(key)}=${inlineToml(each)}`,
  );
  return `{${pairs.join(",")}}`;
}
