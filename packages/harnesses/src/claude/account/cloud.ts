import type { Environment } from "@warden/protocol";
import { textFields } from "../../common/fields.ts";
import { awsCloud } from "../../fronting/clouds/aws.ts";
import { type Cloud, withFile } from "../../fronting/clouds/cloud.ts";
import { googleCloud } from "../../fronting/clouds/google.ts";
import { isOn } from "./user-settings.ts";

/** By the variable that chooses it, after `CLAUDE_CODE_USE_`. */
const CLOUDS: Record<string, (env: Environment) => Cloud> = {
  BEDROCK: awsCloud,
  MANTLE: awsCloud,
  ANTHROPIC_AWS: awsCloud,
  VERTEX: googleCloud,
  ANTHROPIC_GOOGLE_CLOUD: googleCloud,
  FOUNDRY: foundry,
};
const PROVIDERS = `(${Object.keys(CLOUDS).join("|")}|AWS|GOOGLE_CLOUD)`;
const OF_A_CLOUD = new RegExp(
  `^(CLAUDE_CODE_(USE_${PROVIDERS}|SKIP_${PROVIDERS}_AUTH)|ANTHROPIC_(${PROVIDERS}_\\w+|SMALL_FAST_MODEL_AWS_REGION))$`,
);

/** The provider that the variables choose in place of Anthropic's API, if they do. */
export function cloudOf(env: Environment): Cloud | null {
  const cloud = Object.entries(CLOUDS).find(([name]) => isOn(env[`CLAUDE_CODE_USE_${name}`]))?.[1](env);
  if (!cloud) return null;
  // With no check of its own, Claude Code sends this token to the user's gateway in front of the cloud.
  const skipsCheck = Object.values(textFields(env, /^CLAUDE_CODE_SKIP_\w+_AUTH$/)).some(isOn);
  const ofGateway = skipsCheck ? textFields(env, /^ANTHROPIC_(AUTH_TOKEN|API_KEY)$/) : {};
  const headers = textFields(env, /^ANTHROPIC_CUSTOM_HEADERS$/);
  return { ...cloud, env: { ...textFields(env, OF_A_CLOUD), ...ofGateway, ...headers, ...cloud.env } };
}

/** Claude Code exchanges this identity for a token by itself, at the base URL. */
export function federationOf(env: Environment): Cloud | null {
  if (!env.ANTHROPIC_FEDERATION_RULE_ID) return null;
  const variables = textFields(
    env,
    /^ANTHROPIC_(IDENTITY_TOKEN(_FILE)?|(FEDERATION_RULE|ORGANIZATION|SERVICE_ACCOUNT|WORKSPACE)_ID)$/,
  );
  const cloud = { name: "a federated identity", env: variables, home: {}, hosts: [] };
  return withFile(cloud, "ANTHROPIC_IDENTITY_TOKEN_FILE", ".claude/identity-token");
}

function foundry(env: Environment): Cloud {
  const resource = env.ANTHROPIC_FOUNDRY_RESOURCE;
  const hosts = ["login.microsoftonline.com", ...(resource ? [`${resource}.services.ai.azure.com`] : [])];
  const variables = textFields(env, /^AZURE_(TENANT_ID|CLIENT_\w+|AUTHORITY_HOST|FEDERATED_TOKEN_FILE)$/);
  const cloud = withFile(
    { name: "Microsoft Foundry", env: variables, home: {}, hosts },
    "AZURE_FEDERATED_TOKEN_FILE",
    ".azure/federated-token",
  );
  return withFile(cloud, "AZURE_CLIENT_CERTIFICATE_PATH", ".azure/certificate.pem");
}
