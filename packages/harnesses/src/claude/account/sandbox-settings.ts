import { secrecyOf } from "@warden/secrets";
import { type Fields, fieldsMatching, textFields } from "../../common/fields.ts";

const OF_THE_PROVIDER =
  /^(model|\w+Models?|modelOverrides|effortLevel|alwaysThinkingEnabled|skipWebFetchPreflight|(aws|forceLogin)\w+)$/;
/** A base URL, a header or a file that is named here would beat the variable that the sandbox is given for it. */
const OWN_VARIABLES =
  /^(?!\w+_(URL|HEADERS|FILE|DIR)$)((ANTHROPIC|CLAUDE|DISABLE)_\w+|API_TIMEOUT_MS|MAX_THINKING_TOKENS)$/;

/** `settings.json` without keys, hooks, plugins and other programs' variables. What the user forbids stays forbidden. */
export function sandboxSettings(settings: Fields): Fields {
  const variables = Object.entries(textFields(settings.env, OWN_VARIABLES));
  // A switch such as CLAUDE_CODE_SKIP_BEDROCK_AUTH is named like a secret.
  const isPlain = ([name, value]: [string, string]): boolean =>
    secrecyOf(name) === "none" || /^(\d{0,7}|true|false)$/.test(value);
  return {
    ...fieldsMatching(settings, OF_THE_PROVIDER),
    env: Object.fromEntries(variables.filter(isPlain)),
    permissions: fieldsMatching(settings.permissions, /^(deny|ask|disable\w+)$/),
  };
}
