import { asFields, asText, type Fields, fieldsMatching, textFields } from "../../common/fields.ts";
import type { UserSetup } from "../../fronting/account.ts";
import { parseBaseUrl } from "../../fronting/new-route.ts";
import { NEVER_EXPIRES, placeholderToken, type RouteKeys } from "../../fronting/placeholder.ts";
import { claimsOf } from "../../fronting/token-claims.ts";
import type { CodexLead } from "./codex-lead.ts";
import { loginFileOf, RENEWAL_URL_VARIABLE } from "./login.ts";

const CHATGPT_URL = "https://chatgpt.com/backend-api";
/** A login could also read the user's chats, start tasks in the cloud and use their connected apps. */
export const MODEL_PATHS = ["/responses", "/models", "/alpha/search", "/images/", "/memories/"];
const ACCOUNT_PATHS = ["/wham/accounts/check", "/wham/usage", "/wham/config/bundle"];

/** `auth.json` for a ChatGPT login. Its tokens name the same account and plan, and are worth nothing. */
export function chatGptInside({ env }: UserSetup, login: Fields, keys: RouteKeys): Fields {
  const tokens = asFields(login.tokens);
  const token = placeholderToken(
    fieldsMatching(claimsOf(tokens.id_token), /^(email|https:\/\/api\.openai\.com\/\w+)$/),
  );
  const renewal = textFields(env, new RegExp(`^${RENEWAL_URL_VARIABLE}$`));
  keys.add(token, { kind: "login", harness: "codex", file: loginFileOf(env), env: renewal });
  return {
    auth_mode: "chatgpt",
    tokens: { id_token: token, access_token: token, refresh_token: "", account_id: tokens.account_id },
    last_refresh: new Date(NEVER_EXPIRES).toISOString(),
  };
}

export function leadChatGpt(lead: CodexLead, config: Fields, { all: keys }: RouteKeys): void {
  const models = asText(config.openai_base_url) ?? `${CHATGPT_URL}/codex`;
  lead.settings.openai_base_url = lead.route(models, keys, { paths: MODEL_PATHS });
  // Codex chooses the paths of its account's API by finding `/backend-api` in this URL.
  const { origin, pathname } = parseBaseUrl(asText(config.chatgpt_base_url) ?? CHATGPT_URL);
  const start = pathname.replace(/\/$/, "");
  const account = lead.route(origin, keys, { paths: ACCOUNT_PATHS.map((each) => start + each) });
  lead.settings.chatgpt_base_url = account + start;
  // After a 401 Codex asks for a new token whatever its file says. The gateway refuses this path.
  lead.env[RENEWAL_URL_VARIABLE] = `${account}/renewal`;
}
