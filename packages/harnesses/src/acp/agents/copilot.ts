import { textFields } from "../../common/fields.ts";
import { INSTEAD } from "../../common/reserved-arguments.ts";
import type { SandboxAccess, UserSetup } from "../../fronting/account.ts";
import { accessOf, leadByVariables, NO_LOGIN, type ProviderVariables } from "../../fronting/by-variables.ts";
import { argumentRules } from "../arguments.ts";
import type { Profile } from "../profile.ts";

const OWN_PROVIDER: ProviderVariables = {
  baseUrl: "COPILOT_PROVIDER_BASE_URL",
  keys: ["COPILOT_PROVIDER_API_KEY", "COPILOT_PROVIDER_BEARER_TOKEN"],
};
const CARRIED = /^COPILOT_(MODEL|OFFLINE|PROVIDER_(TYPE|WIRE_API|WIRE_MODEL|MODEL_ID|MAX_\w+_TOKENS))$/;
const GITHUB_HOSTS = ["api.github.com:443", "*.githubcopilot.com:443"];

export const copilot: Profile = {
  name: "copilot",
  title: "Copilot CLI",
  program: "copilot",
  arguments: argumentRules(
    [
      [INSTEAD.permissions, "--allow-all --allow-all-tools --allow-all-paths --allow-all-urls --autopilot"],
      [INSTEAD.permissions, "--allow-tool"],
      [INSTEAD.protocol, "--port"],
    ],
    "--experimental --no-custom-instructions --disable-builtin-mcps",
  ),
  canPlan: true,
  folderFlag: "--add-dir",
  startArgs: ["--acp"],
  installHint: "install Copilot CLI with `npm install -g @github/copilot`",
  logIn: "run `copilot login`, or set COPILOT_PROVIDER_API_KEY, then run it again",
  testedVersion: "1.0.102",
  markers: ["COPILOT_CLI"],
  // With this variable the user may have turned its questions off.
  launch: ({ env }) => ("COPILOT_ALLOW_ALL" in env ? { env: { COPILOT_ALLOW_ALL: "false" } } : {}),
  hasModelFlag: true,
  canMove: true,
  notice: /^(Info|Warning|Error): /,
  account: {
    folder: { path: ".copilot", variable: "COPILOT_HOME" },
    secretFiles: ["config.json"],
    conversations: "session-state",
    sharedKeys: [],
    forLocal: async ({ env, isOwn }) =>
      isOwn ? leadByVariables([OWN_PROVIDER], env, { hidesKeys: false }) : null,
    forSandbox,
    login: NO_LOGIN,
    toBeCounted:
      "give it a provider of your own, with COPILOT_PROVIDER_BASE_URL and COPILOT_PROVIDER_API_KEY",
  },
};

/** It would take GH_TOKEN too, but that one can push, and so stays out. */
async function forSandbox({ env }: UserSetup): Promise<SandboxAccess> {
  const lead = leadByVariables([OWN_PROVIDER], env, { hidesKeys: true });
  const carried = { ...textFields(env, CARRIED), COPILOT_AUTO_UPDATE: "false" };
  if (lead || !env.COPILOT_GITHUB_TOKEN) return accessOf(lead, { env: carried, quietHosts: GITHUB_HOSTS });
  return accessOf(null, {
    env: { ...carried, COPILOT_GITHUB_TOKEN: env.COPILOT_GITHUB_TOKEN },
    trustedHosts: GITHUB_HOSTS,
    exposed: "Copilot's GitHub token",
  });
}
