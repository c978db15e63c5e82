import { asFields, type Fields } from "../../common/fields.ts";
import type { SandboxAccess, UserSetup } from "../../fronting/account.ts";
import { withCloud } from "../../fronting/clouds/cloud.ts";
import { CLOUD_PROVIDERS, chosenCloud } from "./cloud.ts";
import { knownModels } from "./known-models.ts";
import { piLead } from "./pi-lead.ts";
import { providersOf } from "./provider.ts";
import { standIn } from "./stand-in.ts";
import { readUserFiles } from "./user-files.ts";

const QUIET_HOSTS = ["pi.dev"];

export async function forSandbox(user: UserSetup): Promise<SandboxAccess> {
  const files = readUserFiles(user.env);
  const { settings } = files;
  const providers = providersOf(user, files).filter(({ id }) => !CLOUD_PROVIDERS.includes(id));
  const models = await knownModels(user, standIn(providers, settings, user.env));
  const chosen = chosenCloud(user, files);
  const entry = (table: Fields, id: string): Fields | undefined =>
    id in table ? asFields(table[id]) : undefined;
  const exposed = chosen
    ? [
        {
          id: chosen.id,
          env: {},
          auth: entry(files.auth, chosen.id),
          config: entry(files.configs, chosen.id),
        },
      ]
    : [];
  const access = {
    ...piLead(user, providers, { models, settings, addsKeys: true }),
    ...standIn([...providers, ...exposed], settings, user.env),
    withheld: providers.flatMap(({ referenced }) => referenced),
    trustedHosts: [],
    quietHosts: QUIET_HOSTS,
    // It would download fd and ripgrep.
    withoutGitHub: { env: { PI_OFFLINE: "1" }, args: [] },
    exposed: null,
  };
  return withCloud(access, chosen?.cloud ?? null);
}
