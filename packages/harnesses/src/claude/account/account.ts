import { asText } from "../../common/fields.ts";
import type { Account } from "../../fronting/account.ts";
import { CLAUDE_FOLDER, readState } from "../settings.ts";
import { forLocal } from "./for-local.ts";
import { forSandbox } from "./for-sandbox.ts";
import { claudeLogin, LOGIN_FILE } from "./login.ts";
import { KEY_VARIABLES } from "./user-settings.ts";

export const claudeAccount: Account = {
  folder: CLAUDE_FOLDER,
  secretFiles: [LOGIN_FILE, "settings.json"],
  otherKeys(env) {
    const value = asText(readState(env).primaryApiKey);
    return value ? [{ field: "primaryApiKey", file: ".claude.json", value }] : [];
  },
  conversations: "projects",
  sharedKeys: [...KEY_VARIABLES, "ANTHROPIC_CUSTOM_HEADERS"],
  forSandbox,
  forLocal,
  login: claudeLogin,
};
