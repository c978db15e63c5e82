import { asFields, asText, textFields } from "../../common/fields.ts";
import type { UserSetup } from "../../fronting/account.ts";
import { awsCloud } from "../../fronting/clouds/aws.ts";
import type { Cloud } from "../../fronting/clouds/cloud.ts";
import { googleCloud } from "../../fronting/clouds/google.ts";
import { isBaseUrl } from "../../fronting/new-route.ts";
import { BUILT_IN_PROVIDERS } from "./built-in-providers.ts";
import type { UserFiles } from "./user-files.ts";

const [BEDROCK, VERTEX] = ["amazon-bedrock", "google-vertex"];
export const CLOUD_PROVIDERS = [BEDROCK, VERTEX];
const AWS_CREDENTIALS = /^AWS_(PROFILE|SECRET_ACCESS_KEY|BEARER_TOKEN_BEDROCK|WEB_IDENTITY_TOKEN_FILE)$/;

/** The provider that the run will use, if Pi signs its requests itself. No other run gets a cloud's credentials. */
export function chosenCloud(user: UserSetup, files: UserFiles): { id: string; cloud: Cloud } | null {
  const id = chosenProvider(user, files);
  if (id === null || !CLOUD_PROVIDERS.includes(id)) return null;
  const env = { ...user.env, ...textFields(asFields(files.auth[id]).env) };
  const cloud = id === BEDROCK ? awsCloud(env) : googleCloud(env);
  const url = asText(asFields(files.configs[id]).baseUrl) ?? "";
  return { id, cloud: { ...cloud, hosts: [...cloud.hosts, ...(isBaseUrl(url) ? [new URL(url).host] : [])] } };
}

function chosenProvider({ env, model }: UserSetup, { auth, configs, settings }: UserFiles): string | null {
  const named = model?.split("/")[0] ?? "";
  if (CLOUD_PROVIDERS.includes(named) || named in BUILT_IN_PROVIDERS || named in configs) return named;
  if (asText(settings.defaultProvider)) return asText(settings.defaultProvider);
  // With no choice of the user's, Bedrock is the first provider that Pi tries.
  const hasBedrock = BEDROCK in auth || Object.keys(textFields(env, AWS_CREDENTIALS)).length > 0;
  if (hasBedrock) return BEDROCK;
  return VERTEX in auth || env.GOOGLE_CLOUD_API_KEY || env.GOOGLE_CLOUD_LOCATION ? VERTEX : null;
}
