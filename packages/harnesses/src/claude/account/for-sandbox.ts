import path from "node:path";
import type { Environment } from "@warden/protocol";
import { asFields, asList, asText, type Fields, fieldsMatching, textFields } from "../../common/fields.ts";
import { folderOf } from "../../common/user-files.ts";
import type { SandboxAccess, UserSetup } from "../../fronting/account.ts";
import { withCloud } from "../../fronting/clouds/cloud.ts";
import { NEVER_EXPIRES, placeholderFor, RouteKeys } from "../../fronting/placeholder.ts";
import { CLAUDE_FOLDER, mergeSettings } from "../settings.ts";
import { ANTHROPIC_HOST, isFirstParty, routeFor } from "./base-url.ts";
import { cloudOf, federationOf } from "./cloud.ts";
import { LOGIN_FILE, RENEWAL_VARIABLES, readLogin } from "./login.ts";
import { managedSettings } from "./managed-settings.ts";
import { sandboxSettings } from "./sandbox-settings.ts";
import { KEY_VARIABLES, readUserSettings, type UserSettings } from "./user-settings.ts";

const CARRIED =
  /^(ANTHROPIC_(BETAS|(\w+_)?MODEL)|API_TIMEOUT_MS|CLAUDE_CODE_(DISABLE_NONESSENTIAL_TRAFFIC|MAX_OUTPUT_TOKENS|MAX_RETRIES|SUBAGENT_MODEL)|DISABLE_(AUTOUPDATER|ERROR_REPORTING|TELEMETRY))$/;
/** A login could also create an API key, or read the user's other conversations. */
const MODEL_PATHS = ["/v1/messages", "/v1/models"];
/** It fetches its flags, updates and release notes from these, and sends its telemetry. */
const QUIET_HOSTS = [ANTHROPIC_HOST, "downloads.claude.ai", "raw.githubusercontent.com", "*.datadoghq.com"];
const HELPER_KEPT_MS = 5 * 60_000;
/** Claude Code remembers what the user has said of a key by this many of its last characters. */
const KEY_TAIL = 20;

export async function forSandbox(user: UserSetup, trustedFolders: string[]): Promise<SandboxAccess> {
  const read = readUserSettings(user.env, null);
  const { settings, state, variables, outbound } = read;
  const keys = new RouteKeys(["x-api-key", "authorization"]);
  const env: Environment = {
    ...textFields(user.env, CARRIED),
    ...keys.variables(variables, KEY_VARIABLES),
    ...customHeaders(variables, keys),
  };
  const primaryApiKey = asText(state.primaryApiKey);
  const login = loginInside(user, read, keys);
  const managed = mergeSettings(settings, ...managedSettings(user.env));
  const home = {
    ".claude/settings.json": JSON.stringify({ ...sandboxSettings(managed), ...keyHelper(user, read, keys) }),
    ".claude.json": JSON.stringify({
      ...fieldsMatching(state, /^(oauthAccount|hasCompletedOnboarding|theme)$/),
      primaryApiKey: primaryApiKey === null ? undefined : keys.fixed("primary", primaryApiKey),
      customApiKeyResponses: keyResponses(read, env),
      projects: Object.fromEntries(
        trustedFolders.map((folder) => [folder, { hasTrustDialogAccepted: true }]),
      ),
    }),
    ...(login && { [`.claude/${LOGIN_FILE}`]: JSON.stringify({ claudeAiOauth: login }) }),
  };
  const withheld = ["CLAUDE_CODE_OAUTH_REFRESH_TOKEN"];
  const access = {
    routes: [],
    env,
    args: [],
    files: {},
    outbound,
    home,
    withheld,
    trustedHosts: [],
    quietHosts: QUIET_HOSTS,
    withoutGitHub: { env: { CLAUDE_CODE_DISABLE_OFFICIAL_MARKETPLACE_AUTOINSTALL: "1" }, args: [] },
    exposed: null,
  };
  const cloud = cloudOf(variables);
  if (cloud) return withCloud(access, cloud);

  const isSubscription = keys.all.some(({ placeholder }) => placeholder.startsWith("sk-ant-oat"));
  const paths = keys.hasLogin || isSubscription || env.CLAUDE_CODE_OAUTH_TOKEN ? MODEL_PATHS : undefined;
  const { route, env: leading } = routeFor(variables, { keys: keys.all, isOwn: user.isOwn, paths });
  // WebFetch asks this host about each domain. Nothing inside has a key for it.
  const trustedHosts = isFirstParty(route) ? [`${ANTHROPIC_HOST}:443`] : [];
  const fronted = { ...access, routes: [route], env: { ...env, ...leading }, trustedHosts };
  return withCloud(fronted, federationOf(variables));
}

/** Any of them may be a key. The gateway leaves `anthropic-beta` alone, since Claude Code adds to its value. */
function customHeaders({ ANTHROPIC_CUSTOM_HEADERS: headers }: Environment, keys: RouteKeys): Environment {
  if (!headers) return {};
  const lines = [...headers.matchAll(/^\s*([^:\s]+)[ \t]*:[ \t]*(\S.*)$/gm)].map(
    ([, name = "", value = ""]) =>
      /^anthropic-beta$/i.test(name) ? `${name}: ${value}` : `${name}: ${keys.fixed(name, value, name)}`,
  );
  return { ANTHROPIC_CUSTOM_HEADERS: lines.join("\n") };
}

function keyHelper({ hostEnv }: UserSetup, { settings, variables }: UserSettings, keys: RouteKeys): Fields {
  const command = asText(settings.apiKeyHelper);
  if (command === null) return {};
  const env = { ...hostEnv, ...textFields(settings.env) };
  const keptMs = Number(variables.CLAUDE_CODE_API_KEY_HELPER_TTL_MS) || HELPER_KEPT_MS;
  const source = { kind: "command", command, cwd: hostEnv.HOME ?? "/", env, keptMs } as const;
  return { apiKeyHelper: `echo ${keys.add(placeholderFor("helper"), source)}` };
}

/** It has no refresh token, and none of the tokens of MCP servers that the same file holds. */
function loginInside({ env }: UserSetup, { variables }: UserSettings, keys: RouteKeys): Fields | null {
  const file = path.join(folderOf(CLAUDE_FOLDER, env), LOGIN_FILE);
  const login = readLogin(file);
  const token = asText(login.accessToken);
  if (token === null) return null;
  const source = {
    kind: "login",
    harness: "claude",
    file,
    env: textFields(variables, RENEWAL_VARIABLES),
  } as const;
  return {
    ...fieldsMatching(login, /^(scopes|subscriptionType|rateLimitTier)$/),
    accessToken: keys.add(placeholderFor("login", token), source),
    refreshToken: null,
    expiresAt: NEVER_EXPIRES,
  };
}

/** In a terminal Claude Code asks about a key that it has not seen. A user who refused theirs keeps their login. */
function keyResponses({ state, variables }: UserSettings, inside: Environment): Fields {
  const [real, placeholder] = [variables, inside].map((env) =>
    env.ANTHROPIC_API_KEY?.trim().slice(-KEY_TAIL),
  );
  const wasRefused = asList(asFields(state.customApiKeyResponses).rejected).includes(real);
  return placeholder
    ? { approved: [], rejected: [], [wasRefused ? "rejected" : "approved"]: [placeholder] }
    : {};
}
