import type { Environment } from "@warden/protocol";
import { type Fields, fieldsMatching, textFields } from "../../common/fields.ts";
import { PI_FOLDER } from "../checkout.ts";
import { ADDRESS_VARIABLES } from "./built-in-providers.ts";
import type { Provider } from "./provider.ts";

const OF_THE_PROVIDER =
  /^(default(Provider|Model|ThinkingLevel)|enabledModels|thinkingBudgets|retry|compaction|transport|http(?!Proxy)\w+|\w+(Telemetry|Analytics))$/;
const CARRIED = /^PI_(CACHE_RETENTION|OFFLINE|SKIP_VERSION_CHECK|TELEMETRY)$/;

export interface StandIn {
  home: Record<string, string>;
  env: Environment;
}

/** The files and variables with which Pi has the user's providers and none of their keys. */
export function standIn(
  providers: Pick<Provider, "id" | "env" | "auth" | "config">[],
  settings: Fields,
  env: Environment,
): StandIn {
  const entries = (part: "auth" | "config"): Fields =>
    Object.fromEntries(providers.map((each) => [each.id, each[part]]));
  return {
    home: {
      [`${PI_FOLDER.path}/auth.json`]: JSON.stringify(entries("auth")),
      [`${PI_FOLDER.path}/models.json`]: JSON.stringify({ providers: entries("config") }),
      [`${PI_FOLDER.path}/settings.json`]: JSON.stringify(fieldsMatching(settings, OF_THE_PROVIDER)),
    },
    env: Object.assign(
      textFields(env, CARRIED),
      textFields(env, ADDRESS_VARIABLES),
      ...providers.map((each) => each.env),
    ),
  };
}
