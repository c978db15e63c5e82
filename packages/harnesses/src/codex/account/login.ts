import path from "node:path";
import type { Environment } from "@warden/protocol";
import { asFields, asText, asTime, type Fields, parseFields } from "../../common/fields.ts";
import { folderOf, readUserFile } from "../../common/user-files.ts";
import type { Login } from "../../fronting/account.ts";
import { requestTokens, saveLogin, withLocks } from "../../fronting/renew-login.ts";
import { claimsOf } from "../../fronting/token-claims.ts";
import { CODEX_FOLDER } from "../config.ts";

export const LOGIN_FILE = "auth.json";
export const RENEWAL_URL_VARIABLE = "CODEX_REFRESH_TOKEN_URL_OVERRIDE";
const RENEWAL_URL = "https://auth.openai.com/oauth/token";
const CLIENT_ID = "app_EMoamEEZ73f0CkXaXp7hrann";

export const codexLogin: Login = {
  read({ file }) {
    const value = asText(asFields(readLogin(file).tokens).access_token);
    return value === null ? null : { value, expiresAt: asTime(claimsOf(value).exp) };
  },

  renew({ file, env }, { isStale, outbound }) {
    // Codex holds no lock of its own while it asks for a token.
    return withLocks([`${file}.warden.lock`], async () => {
      if (!isStale()) return;
      const refreshToken = asText(asFields(readLogin(file).tokens).refresh_token);
      const grant = { url: env[RENEWAL_URL_VARIABLE] || RENEWAL_URL, clientId: CLIENT_ID, refreshToken };
      const renewed = await requestTokens(grant, outbound);
      const login = readLogin(file);
      const tokens = asFields(login.tokens);
      // The user may have logged out or in meanwhile.
      if (tokens.refresh_token !== refreshToken) return;
      for (const name of ["id_token", "access_token", "refresh_token"])
        tokens[name] = asText(renewed[name]) ?? tokens[name];
      await saveLogin(file, { ...login, tokens, last_refresh: new Date().toISOString() });
    });
  },
};

export function loginFileOf(env: Environment): string {
  return path.join(folderOf(CODEX_FOLDER, env), LOGIN_FILE);
}

export function readLogin(file: string): Fields {
  return parseFields(readUserFile(file));
}

/** Such as `apikey` or `chatgpt`. An older file does not name it. */
export function kindOfLogin(login: Fields): string | null {
  if (asText(login.auth_mode)) return asText(login.auth_mode);
  if (asText(login.OPENAI_API_KEY)) return "apikey";
  return login.tokens ? "chatgpt" : null;
}
