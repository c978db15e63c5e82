import { textFields } from "../../common/fields.ts";
import { INSTEAD } from "../../common/reserved-arguments.ts";
import { folderOf } from "../../common/user-files.ts";
import type { Lead, SandboxAccess, UserSetup } from "../../fronting/account.ts";
import {
  ANTHROPIC,
  accessOf,
  leadByVariables,
  NO_LOGIN,
  OPENAI,
  type ProviderVariables,
} from "../../fronting/by-variables.ts";
import { argumentRules } from "../arguments.ts";
import type { Profile } from "../profile.ts";
import { type GeminiSettings, readGeminiSettings, settingsInside } from "./gemini-settings.ts";

const FOLDER = { path: ".qwen", variable: "QWEN_HOME" };
/** By the type of login. With no base URL its OpenAI client does not go to OpenAI, so a key must not be sent there. */
const PROVIDERS = new Map<string, ProviderVariables>([
  ["openai", { ...OPENAI, upstream: undefined }],
  ["anthropic", ANTHROPIC],
]);

export const qwen: Profile = {
  name: "qwen",
  title: "Qwen Code",
  program: "qwen",
  arguments: argumentRules(
    [
      [INSTEAD.permissions, "--approval-mode -y"],
      [INSTEAD.elsewhere, "--sandbox -s"],
      [INSTEAD.session, "-c"],
      [INSTEAD.provider, "--auth-type --openai-base-url --openai-api-key"],
    ],
    "--debug -d",
  ),
  canPlan: true,
  folderFlag: "--include-directories",
  startArgs: ["--acp"],
  installHint: "install Qwen Code with `npm install -g @qwen-code/qwen-code`, on Node 22 or later",
  logIn: "run `qwen` and use /auth, or set the provider's API key, then run it again",
  testedVersion: "0.24.4",
  markers: ["QWEN_CODE"],
  // In its other modes it asks less, or has a model decide.
  launch: () => ({ args: ["--approval-mode", "default"] }),
  hasModelFlag: true,
  reportsErrors: true,
  account: {
    folder: FOLDER,
    secretFiles: ["settings.json", "oauth_creds.json", ".env"],
    conversations: "projects",
    sharedKeys: [],
    forLocal,
    forSandbox,
    login: NO_LOGIN,
    toBeCounted:
      "give it its provider by OPENAI_BASE_URL and OPENAI_API_KEY, or by ANTHROPIC_API_KEY, with no `modelProviders` in its settings",
  },
};

/** An address among the providers in its settings wins over the variable. */
async function forLocal({ env, isOwn }: UserSetup): Promise<Lead | null> {
  if (!isOwn) return null;
  const user = readGeminiSettings(folderOf(FOLDER, env), env);
  return user.settings.modelProviders ? null : leadOf(user, false);
}

async function forSandbox({ env }: UserSetup): Promise<SandboxAccess> {
  const user = readGeminiSettings(folderOf(FOLDER, env), env);
  return accessOf(leadOf(user, true), {
    env: textFields(user.env, /^(ANTHROPIC|OPENAI|QWEN)_MODEL$/),
    home: { ".qwen/settings.json": settingsInside(user, authTypeOf(user)) },
  });
}

function leadOf(user: GeminiSettings, hidesKeys: boolean): Lead | null {
  const provider = PROVIDERS.get(authTypeOf(user) ?? "");
  return provider ? leadByVariables([provider], user.env, { hidesKeys }) : null;
}

function authTypeOf({ authType, env }: GeminiSettings): string | null {
  return authType ?? [...PROVIDERS].find(([, { keys }]) => keys.some((name) => env[name]))?.[0] ?? null;
}
