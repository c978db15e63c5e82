import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { onTestFinished } from "vitest";
import { sendJson } from "./wire.ts";

const LIFETIME_S = 8 * 3600;

/** An unsigned JSON web token. */
export function webToken(claims: object): string {
  return [{ alg: "none" }, claims, "unsigned"]
    .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
    .join(".");
}

/**
 * An OAuth token endpoint, at any path, whose refresh tokens work once. A second use ends the login, as it does at the
 * providers. `heldUntil` keeps a reply back after the token is spent.
 */
export async function startTokenServer({
  accessToken = (n: number): string => `sk-ant-oat01-REAL-access-${n}`,
} = {}) {
  const issue = (n: number) => ({ access: accessToken(n), refresh: `REAL-refresh-token-${n}` });
  const tokens = {
    url: "",
    current: issue(0),
    renewals: 0,
    isRevoked: false,
    heldUntil: Promise.resolve() as Promise<unknown>,
    /** Whether an `authorization` header has the newest access token. */
    accepts: (key?: string): boolean => !tokens.isRevoked && key === `Bearer ${tokens.current.access}`,
  };
  const server = http.createServer(async (request, response) => {
    const body = await text(request);
    const grant = body.startsWith("{") ? JSON.parse(body) : Object.fromEntries(new URLSearchParams(body));
    tokens.isRevoked ||= grant.refresh_token !== tokens.current.refresh;
    if (tokens.isRevoked || grant.grant_type !== "refresh_token" || !grant.client_id)
      return sendJson(response, 400, { error: "invalid_grant", quoted: grant.refresh_token });
    const { access, refresh } = Object.assign(tokens.current, issue(++tokens.renewals));
    await tokens.heldUntil;
    sendJson(response, 200, { access_token: access, refresh_token: refresh, expires_in: LIFETIME_S });
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  tokens.url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return tokens;
}
