import { badInput } from "@warden/base";
import { parse, stringify } from "smol-toml";
import { asFields, type Fields, fieldsMatching } from "../common/fields.ts";

// A setting that names a file is left out, since Codex does not start without that file.
const KEPT =
  /^(?!\w+_(file|json)$)(model\w*|\w+_(model|provider|base_url)|profile|forced_\w+|service_tier|web_search|features|notice|analytics|feedback|check_for_update_on_startup)$/;

/** `config.toml` without the user's MCP servers, hooks, projects and shell variables. */
export function loginConfig(text: string): string {
  const config = read(text);
  const profiles = Object.entries(asFields(config.profiles)).map(([name, profile]) => [
    name,
    fieldsMatching(profile, KEPT),
  ]);
  return stringify({
    ...fieldsMatching(config, KEPT),
    ...(profiles.length > 0 && { profiles: Object.fromEntries(profiles) }),
  });
}

// With no config, Codex would take the user's key to its default provider. The parser's message quotes the file.
function read(text: string): Fields {
  try {
    return parse(text);
  } catch {
    throw badInput("Codex's config.toml is not valid TOML", "run `codex` to see where");
  }
}
