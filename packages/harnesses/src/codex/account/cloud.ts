import type { Environment } from "@warden/protocol";
import { asFields, asText, asTexts, type Fields, textFields } from "../../common/fields.ts";
import { awsCloud } from "../../fronting/clouds/aws.ts";
import type { Cloud } from "../../fronting/clouds/cloud.ts";
import { googleCloud } from "../../fronting/clouds/google.ts";
import { parseBaseUrl } from "../../fronting/new-route.ts";
import { BUILT_IN } from "./key-provider.ts";
import { kindOfLogin } from "./login.ts";

/** Whether Codex signs this provider's requests itself. */
export function isCloudProvider(id: string, { aws, project_id }: Fields): boolean {
  return /^(amazon-bedrock|google-)/.test(id) || aws !== undefined || project_id !== undefined;
}

/** What goes into the sandbox if the chosen provider or the kind of login cannot be fronted. */
export function cloudOf(env: Environment, config: Fields, login: Fields): Cloud | null {
  const id = asText(config.model_provider) ?? BUILT_IN;
  const provider = asFields(asFields(config.model_providers)[id]);
  const kind = kindOfLogin(login);
  const { tokens: _tokens, OPENAI_API_KEY: _key, ...rest } = login;
  const isOther = kind !== null && !/^(apikey|chatgpt)/.test(kind);
  const stored: Cloud["home"] = isOther ? { ".codex/auth.json": JSON.stringify(rest) } : {};
  if (!isCloudProvider(id, provider)) {
    if (id !== BUILT_IN || env.CODEX_API_KEY || !(isOther || env.CODEX_ACCESS_TOKEN)) return null;
    const hosts = ["chatgpt.com", "auth.openai.com"];
    return {
      name: "an OpenAI access token",
      env: textFields(env, /^CODEX_ACCESS_TOKEN$/),
      home: stored,
      hosts,
    };
  }
  const { profile, region } = textFields(provider.aws);
  const file = asText(provider.credential_file);
  const cloud =
    id.startsWith("amazon") || provider.aws
      ? awsCloud({ ...env, ...(region && { AWS_REGION: region }) }, profile)
      : googleCloud(
          { ...env, ...(file && { GOOGLE_APPLICATION_CREDENTIALS: file }) },
          asText(provider.location),
        );
  const endpoints = asTexts([provider.base_url]).map((url) => parseBaseUrl(url).host);
  return { ...cloud, home: { ...cloud.home, ...stored }, hosts: [...cloud.hosts, ...endpoints] };
}
