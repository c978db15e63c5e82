import type { Price } from "@warden/settings";
import { LRUCache } from "lru-cache";
import { asFields, asList, asNumber, asText, type Fields } from "../../common/fields.ts";
import type { UserSetup } from "../../fronting/account.ts";
import { withScratchHome } from "../../fronting/scratch-home.ts";
import { listModels } from "../catalogue.ts";
import type { StandIn } from "./stand-in.ts";

export interface KnownModel {
  provider: string | null;
  id: string;
  baseUrl: string | null;
  price: Price | null;
}

/** Pi takes a second to start, and its catalogue changes only when it is updated. */
const answers = new LRUCache<string, Promise<KnownModel[]>>({ max: 8, ttl: 10 * 60_000 });

/** Asks the Pi on the host, if there is one. It gets no key, so it can neither run a command nor renew a login. */
export async function knownModels(
  { program, hostEnv }: UserSetup,
  { home, env }: StandIn,
): Promise<KnownModel[]> {
  if (program === null) return [];
  const key = JSON.stringify([program, home, env]);
  const answer =
    answers.get(key) ??
    withScratchHome(home, async (HOME) =>
      (await listModels(program, { ...env, PATH: hostEnv.PATH ?? "", HOME })).map(readModel),
    );
  answers.set(key, answer);
  const models = await answer.catch(() => []);
  if (models.length === 0) answers.delete(key);
  return models;
}

function readModel({ provider, id, baseUrl, cost }: Fields): KnownModel {
  const rates = ratesOf(asFields(cost));
  const tier = asFields(asList(asFields(cost).tiers)[0]);
  const above = asNumber(tier.inputTokensAbove);
  const price = above === null ? rates : { ...rates, long_context: { above, ...ratesOf(tier) } };
  // Pi lists a model whose price it does not know as free.
  const isPriced = rates.input > 0 || rates.output > 0;
  return {
    provider: asText(provider),
    id: asText(id) ?? "",
    baseUrl: asText(baseUrl),
    price: isPriced ? price : null,
  };
}

function ratesOf(cost: Fields): Price {
  const rate = (name: string): number => asNumber(cost[name]) ?? 0;
  return {
    input: rate("input"),
    output: rate("output"),
    cache_read: rate("cacheRead"),
    cache_write: rate("cacheWrite"),
  };
}
