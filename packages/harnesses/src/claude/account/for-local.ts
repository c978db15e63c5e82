import { asFields, asText } from "../../common/fields.ts";
import type { Lead, UserSetup } from "../../fronting/account.ts";
import { exemptGateway } from "../../fronting/exempt-gateway.ts";
import { shim } from "../../fronting/shim.ts";
import { LEADING_VARIABLES, routeFor } from "./base-url.ts";
import { cloudOf } from "./cloud.ts";
import { readUserSettings } from "./user-settings.ts";

export async function forLocal({ env, program, isOwn }: UserSetup, cwd: string): Promise<Lead | null> {
  const { settings, state, variables, outbound } = readUserSettings(env, cwd);
  const keys = [
    variables.ANTHROPIC_API_KEY,
    variables.ANTHROPIC_AUTH_TOKEN,
    settings.apiKeyHelper,
    state.primaryApiKey,
  ];
  // The gateway could neither show the user's certificate nor use their socket.
  if (!keys.some(asText) || variables.CLAUDE_CODE_CLIENT_CERT || variables.ANTHROPIC_UNIX_SOCKET) return null;
  const ofClaude = routeFor(variables, { keys: [], isOwn: isOwn && !cloudOf(variables) });
  const exempt = exemptGateway(variables);
  const lead = {
    routes: [ofClaude.route],
    env: { ...ofClaude.env, ...exempt },
    args: [],
    files: {},
    outbound,
  };
  if (!LEADING_VARIABLES.some((name) => name in asFields(settings.env))) return lead;

  const files = program === null ? {} : shim("claude", [`--settings=${JSON.stringify({ env: lead.env })}`]);
  if (isOwn) return { ...lead, files };
  // An SDK does not read Claude Code's settings, so its requests still go where the variables say.
  const ofSdk = routeFor(env, { keys: [], isOwn: false });
  return { ...lead, routes: [ofClaude.route, ofSdk.route], env: { ...ofSdk.env, ...exempt }, files };
}
