import { asFields, asText } from "../../common/fields.ts";
import type { Account } from "../../fronting/account.ts";
import { CODEX_FOLDER, overrideArguments, readConfig } from "../config.ts";
import { forLocal } from "./for-local.ts";
import { forSandbox } from "./for-sandbox.ts";
import { KEY_VARIABLES } from "./key-provider.ts";
import { codexLogin, LOGIN_FILE } from "./login.ts";

export const codexAccount: Account = {
  folder: CODEX_FOLDER,
  secretFiles: [LOGIN_FILE, "config.toml"],
  conversations: "sessions",
  sharedKeys: KEY_VARIABLES,
  forSandbox,
  forLocal,
  // Its shell is a login shell, whose profile would put the real programs before the gateway's.
  putOnPath(first, env) {
    const own = asText(asFields(asFields(readConfig(env).shell_environment_policy).set).PATH);
    return overrideArguments({ "shell_environment_policy.set.PATH": `${first}:${own ?? env.PATH ?? ""}` });
  },
  login: codexLogin,
};
