import type { Lead, UserSetup } from "../../fronting/account.ts";
import { exemptGateway } from "../../fronting/exempt-gateway.ts";
import { CLOUD_PROVIDERS } from "./cloud.ts";
import { knownModels } from "./known-models.ts";
import { piLead } from "./pi-lead.ts";
import { type Provider, providersOf } from "./provider.ts";
import { standIn } from "./stand-in.ts";
import { readUserFiles } from "./user-files.ts";

export async function forLocal(user: UserSetup): Promise<Lead | null> {
  if (user.program === null) return null;
  const files = readUserFiles(user.env);
  const { settings } = files;
  const providers = providersOf(user, files).filter(hasApiKey);
  if (providers.length === 0) return null;
  // Another agent's run does not wait for Pi to tell the prices that warden has too.
  const asks = user.isOwn || !providers.every(hasBuiltInPrices);
  const models = asks ? await knownModels(user, standIn(providers, settings, user.env)) : [];
  const lead = piLead(user, providers, { models, settings, addsKeys: false });
  return { ...lead, env: exemptGateway({ ...user.env, ...lead.outbound }) };
}

function hasApiKey({ id, keys, env }: Provider): boolean {
  return keys.all.length > 0 && !keys.hasLogin && !env.ANTHROPIC_OAUTH_TOKEN && !CLOUD_PROVIDERS.includes(id);
}

function hasBuiltInPrices({ id, config }: Provider): boolean {
  return ["anthropic", "openai"].includes(id) && !config?.models && !config?.modelOverrides;
}
