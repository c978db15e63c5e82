import { ROUTE_VARIABLES } from "@warden/http";
import type { Environment } from "@warden/protocol";
import { type Fields, textFields } from "../../common/fields.ts";
import { mergeSettings, readSettings, readState, settingsFiles } from "../settings.ts";

export const KEY_VARIABLES = ["ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN", "CLAUDE_CODE_OAUTH_TOKEN"];

export interface UserSettings {
  settings: Fields;
  state: Fields;
  /** As Claude Code sees them: those of its settings replace those that it is started with. */
  variables: Environment;
  /** The proxy and the certificate authorities that its settings name. */
  outbound: Environment;
}

/** Give no `cwd` for a sandbox, which could write settings there that send the real key elsewhere. */
export function readUserSettings(env: Environment, cwd: string | null): UserSettings {
  const settings = mergeSettings(...settingsFiles(env, cwd).map(readSettings));
  return {
    settings,
    state: readState(env),
    variables: { ...env, ...textFields(settings.env) },
    outbound: textFields(settings.env, new RegExp(`^(${ROUTE_VARIABLES.join("|")})$`)),
  };
}

export function isOn(value: string | undefined): boolean {
  return /^(1|true|yes|on)$/i.test(value?.trim() ?? "");
}
