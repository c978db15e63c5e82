import { fieldsMatching, parseFields } from "../common/fields.ts";

const OF_THE_LOGIN = /^(oauthAccount|primaryApiKey|customApiKeyResponses|hasCompletedOnboarding|theme)$/;
const OF_THE_PROVIDER =
  /^(model|\w+Models?|modelOverrides|effortLevel|alwaysThinkingEnabled|apiKeyHelper|(aws|forceLogin)\w+)$/;
const OWN_VARIABLES =
  /^((ANTHROPIC|CLAUDE|DISABLE|VERTEX)_\w+|API_TIMEOUT_MS|MAX_THINKING_TOKENS|(AWS|CLOUD_ML)_REGION|AWS_BEARER_TOKEN_BEDROCK|(HTTPS?|NO)_PROXY)$/i;

/** `.claude.json` without the user's projects, history and MCP servers. */
export function loginState(text: string, trustedFolders: string[]): string {
  const projects = Object.fromEntries(
    trustedFolders.map((folder) => [folder, { hasTrustDialogAccepted: true }]),
  );
  return JSON.stringify({ ...fieldsMatching(parseFields(text), OF_THE_LOGIN), projects });
}

/** `settings.json` without hooks, plugins and other programs' variables. What the user forbids stays forbidden. */
export function loginSettings(text: string): string {
  const settings = parseFields(text);
  return JSON.stringify({
    ...fieldsMatching(settings, OF_THE_PROVIDER),
    env: fieldsMatching(settings.env, OWN_VARIABLES),
    permissions: fieldsMatching(settings.permissions, /^(deny|ask|disable\w+)$/),
  });
}
