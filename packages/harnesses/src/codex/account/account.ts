import type { Account } from "../../fronting/account.ts";
import { CODEX_FOLDER } from "../config.ts";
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
  login: codexLogin,
};
