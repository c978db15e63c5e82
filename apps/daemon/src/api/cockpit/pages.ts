import fs from "node:fs/promises";
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import path from "node:path";
import { ERROR_CODES, errnoOf, toWardenError, WardenError } from "@warden/base";
import { HEADERS } from "@warden/protocol";
import { getMimeType } from "hono/utils/mime";
import { type BrowserLogin, indexOf, LOGIN_PATH } from "./login.ts";

const POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "style-src 'self'",
  "img-src 'self'",
  "connect-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
  "require-trusted-types-for 'script'",
];

/** These headers go on the API's replies too, since a browser can be led to open a run's output. */
const SAFETY_HEADERS = {
  "content-security-policy": POLICY.join("; "),
  "x-content-type-options": "nosniff",
  "referrer-policy": "same-origin",
  "cross-origin-opener-policy": "same-origin",
  "cross-origin-resource-policy": "same-origin",
  "cache-control": "no-store",
};

const VIEW =
  /^\/($|(login|new|fleet|changes|compare|plans|history|runs|projects|schedules|spend|health)(\/|$))/;
const ASSET = /^\/assets\/\w[\w.-]*$/;

/** Serves the cockpit's files, which hold no data and need no login, and passes the rest on. */
export function withPages(login: BrowserLogin, api: RequestListener): RequestListener {
  return (request, response) => {
    for (const [name, value] of Object.entries(SAFETY_HEADERS)) response.setHeader(name, value);
    const [pathname = "", query = ""] = (request.url ?? "").split("?");
    const isRead = request.method === "GET" || request.method === "HEAD";
    if (!isRead || !(VIEW.test(pathname) || ASSET.test(pathname))) return api(request, response);

    serve(login, pathname, new URLSearchParams(query), request, response).catch((thrown) => {
      const { code, message, nextStep } = toWardenError(thrown);
      if (code === "internal") login.log.error({ err: thrown, path: pathname }, "a request failed");
      response.writeHead(ERROR_CODES[code].status, { "content-type": "text/plain; charset=utf-8" });
      response.end(`warden: ${message}\nnext step: ${nextStep}\n`);
    });
  };
}

async function serve(
  { folder, sites, cookie, sessions }: BrowserLogin,
  pathname: string,
  query: URLSearchParams,
  request: IncomingMessage,
  response: ServerResponse,
): Promise<void> {
  sites.checkHost(request);
  if (ASSET.test(pathname)) {
    // An asset's name holds the hash of its content.
    return sendFile(response, 200, path.join(folder, pathname), "max-age=31536000, immutable");
  }
  const index = indexOf(folder);
  const code = pathname === LOGIN_PATH && request.method === "GET" ? query.get("code") : null;
  if (code === null) return sendFile(response, 200, index);

  const secrets = await sessions.redeem(code, cookie.readHash(request.headers.cookie));
  if (secrets === null) return sendFile(response, 401, index);
  const location = `/?${HEADERS.sessionKey}=${secrets.key}`;
  response
    .writeHead(303, { location, "set-cookie": cookie.set(secrets.cookie, sites.isSecure(request)) })
    .end();
}

async function sendFile(
  response: ServerResponse,
  status: number,
  file: string,
  caching = "no-store",
): Promise<void> {
  const content = await fs.readFile(file).catch((error) => {
    throw errnoOf(error) === "ENOENT"
      ? new WardenError("not_found", "the cockpit has no such file", "reload the page")
      : error;
  });
  const type = getMimeType(file) ?? "application/octet-stream";
  response.writeHead(status, { "content-type": type, "cache-control": caching }).end(content);
}
