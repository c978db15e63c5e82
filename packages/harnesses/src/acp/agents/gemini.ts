import path from "node:path";
import { isWithin } from "@warden/files";
import type { Environment } from "@warden/protocol";
import { textFields } from "../../common/fields.ts";
import { INSTEAD } from "../../common/reserved-arguments.ts";
import { folderOf, readUserFile } from "../../common/user-files.ts";
import type { Lead, SandboxAccess, UserSetup } from "../../fronting/account.ts";
import { accessOf, GOOGLE, leadByVariables, NO_LOGIN } from "../../fronting/by-variables.ts";
import type { Assignment } from "../../harness.ts";
import { argumentRules } from "../arguments.ts";
import type { Profile } from "../profile.ts";
import { type GeminiSettings, readGeminiSettings, settingsInside } from "./gemini-settings.ts";
import { readSettings } from "./settings-file.ts";

/** Its variable names a home, and not the folder in that. */
const HOME = { path: "", variable: "GEMINI_CLI_HOME" };
const LOGIN_FILE = ".gemini/oauth_creds.json";
const TRUST = "GEMINI_CLI_TRUST_WORKSPACE";
const WITH_KEY = "gemini-api-key";

export const gemini: Profile = {
  name: "gemini",
  title: "Gemini CLI",
  program: "gemini",
  arguments: argumentRules(
    [
      [INSTEAD.permissions, "--approval-mode -y --policy --admin-policy"],
      [INSTEAD.session, "--session-file --delete-session"],
      [INSTEAD.noWork, "--list-sessions --list-extensions -l --list-models"],
      [INSTEAD.elsewhere, "--sandbox -s"],
    ],
    "--debug -d --skip-trust",
  ),
  canPlan: true,
  folderFlag: "--include-directories",
  startArgs: ["--acp"],
  installHint: "install Gemini CLI with `npm install -g @google/gemini-cli`",
  logIn: "run `gemini` and log in, or set GEMINI_API_KEY, then run it again",
  testedVersion: "0.72.0",
  markers: ["GEMINI_CLI"],
  // The user's settings may choose a mode in which it does not ask.
  launch: (assignment) => ({ args: ["--approval-mode", "default"], env: trustFromCheckout(assignment) }),
  hasModelFlag: true,
  hasCommandInTitle: true,
  reportsErrors: true,
  account: {
    folder: HOME,
    secretFiles: [LOGIN_FILE, ".gemini/.env"],
    conversations: ".gemini/tmp",
    sharedKeys: GOOGLE.keys,
    forLocal: async ({ env, isOwn }) => leadOf(read(env), false, isOwn),
    forSandbox,
    login: NO_LOGIN,
    toBeCounted: "set GEMINI_API_KEY, and choose the API key with `/auth` in `gemini`",
  },
};

async function forSandbox({ env, isOwn }: UserSetup, trustedFolders: string[]): Promise<SandboxAccess> {
  const user = read(env);
  const lead = leadOf(user, true, isOwn);
  if (!isOwn) return accessOf(lead);
  const carried = {
    ...textFields(user.env, /^(GEMINI_MODEL|GOOGLE_CLOUD_PROJECT)$/),
    ...(trustedFolders.length > 0 && { [TRUST]: "true" }),
  };
  const home = { ".gemini/settings.json": settingsInside(user, user.authType ?? WITH_KEY) };
  const login =
    user.authType === "oauth-personal" && readUserFile(path.join(folderOf(HOME, env), LOGIN_FILE));
  if (!login) return accessOf(lead, { env: carried, home, quietHosts: ["play.googleapis.com"] });
  return accessOf(null, {
    env: carried,
    home: { ...home, [LOGIN_FILE]: login },
    trustedHosts: ["cloudcode-pa", "oauth2", "www"].map((name) => `${name}.googleapis.com:443`),
    exposed: "Gemini CLI's Google login",
  });
}

/** With a Google login or Vertex AI, it ignores the base URL. */
function leadOf({ authType, env }: GeminiSettings, hidesKeys: boolean, isOwn: boolean): Lead | null {
  const usesKey = [WITH_KEY, "gateway"].includes(authType ?? WITH_KEY);
  return usesKey || !isOwn ? leadByVariables([GOOGLE], env, { hidesKeys, isOwn }) : null;
}

/** The decision for the nearest folder above the checkout holds for the workspace too. */
function trustFromCheckout({ checkout, env }: Assignment): Environment {
  if (!checkout || env[TRUST]) return {};
  const decisions = readSettings(path.join(folderOf(HOME, env), ".gemini/trustedFolders.json"));
  const [nearest] = Object.entries(decisions)
    .filter(([folder, level]) =>
      isWithin(level === "TRUST_PARENT" ? path.dirname(folder) : folder, checkout.root),
    )
    .sort(([one], [other]) => other.length - one.length);
  return nearest?.[1] === "TRUST_FOLDER" || nearest?.[1] === "TRUST_PARENT" ? { [TRUST]: "true" } : {};
}

function read(env: Environment): GeminiSettings {
  return readGeminiSettings(path.join(folderOf(HOME, env), ".gemini"), env);
}
