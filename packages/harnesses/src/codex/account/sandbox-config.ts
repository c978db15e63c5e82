import { badInput } from "@warden/base";
import type { Environment } from "@warden/protocol";
import { parse } from "smol-toml";
import { asFields, type Fields, fieldsMatching, mapFields } from "../../common/fields.ts";
import { readUserFile } from "../../common/user-files.ts";
import { configFileOf } from "../config.ts";

// A setting that names a file is left out, since Codex does not start without that file.
const KEPT =
  /^(?!\w+_(file|json)$|model_providers$)(model\w*|\w+_(model|provider)|profile|forced_\w+|service_tier|web_search|features|notice|analytics|feedback|check_for_update_on_startup)$/;

/** `config.toml` without the user's providers, base URLs, MCP servers, hooks, projects and shell variables. */
export function sandboxConfig(config: Fields): Fields {
  const profiles = mapFields(asFields(config.profiles), (profile) => fieldsMatching(profile, KEPT));
  return { ...fieldsMatching(config, KEPT), ...(Object.keys(profiles).length > 0 && { profiles }) };
}

/** With no config, Codex would take the user's key to its default provider. The parser's message quotes the file. */
export function requireValidConfig(env: Environment): void {
  try {
    parse(readUserFile(configFileOf(env)));
  } catch {
    throw badInput("Codex's config.toml is not valid TOML", "run `codex` to see where");
  }
}
