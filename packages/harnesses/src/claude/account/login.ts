import fs from "node:fs";
import path from "node:path";
import { asFields, asNumber, asText, type Fields } from "../../common/fields.ts";
import type { Login } from "../../fronting/account.ts";
import { requestTokens, saveLogin, withLocks } from "../../fronting/renew-login.ts";
import { readSettings } from "../settings.ts";

export const LOGIN_FILE = ".credentials.json";
export const RENEWAL_VARIABLES = /^CLAUDE_CODE_(CUSTOM_OAUTH_URL|OAUTH_CLIENT_ID)$/;
const ISSUER = "https://platform.claude.com";
const CLIENT_ID = "9d1c250a-e61b-44d9-88ed-5944d1962f5e";

export const claudeLogin: Login = {
  read({ file }) {
    const { accessToken, expiresAt } = readLogin(file);
    const value = asText(accessToken);
    return value === null ? null : { value, expiresAt: asNumber(expiresAt) };
  },

  renew({ file, env }, { isStale, outbound }) {
    const folder = fs.realpathSync(path.dirname(file));
    // Claude Code takes the same locks, in the same order.
    return withLocks([path.join(folder, ".oauth_refresh.lock"), `${folder}.lock`], async () => {
      if (!isStale()) return;
      const { refreshToken, clientId } = readLogin(file);
      const grant = {
        url: `${env.CLAUDE_CODE_CUSTOM_OAUTH_URL?.replace(/\/$/, "") || ISSUER}/v1/oauth/token`,
        clientId: asText(clientId) ?? (env.CLAUDE_CODE_OAUTH_CLIENT_ID || CLIENT_ID),
        refreshToken: asText(refreshToken),
      };
      const tokens = await requestTokens(grant, outbound);
      await withLocks([path.join(folder, ".storage-write.lock")], async () => {
        // The user may have logged out or in meanwhile.
        if (readLogin(file).refreshToken === refreshToken)
          await saveLogin(file, { ...readSettings(file), claudeAiOauth: renewed(readLogin(file), tokens) });
      });
    });
  },
};

export function readLogin(file: string): Fields {
  return asFields(readSettings(file).claudeAiOauth);
}

function renewed(login: Fields, tokens: Fields): Fields {
  const after = (value: unknown): number | null => {
    const seconds = asNumber(value);
    return seconds === null ? null : Date.now() + seconds * 1000;
  };
  return {
    ...login,
    accessToken: tokens.access_token,
    refreshToken: asText(tokens.refresh_token) ?? login.refreshToken,
    expiresAt: after(tokens.expires_in),
    refreshTokenExpiresAt: after(tokens.refresh_token_expires_in) ?? login.refreshTokenExpiresAt,
  };
}
