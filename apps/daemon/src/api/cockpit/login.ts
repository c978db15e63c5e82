import fs from "node:fs";
import path from "node:path";
import { badInput, WardenError } from "@warden/base";
import { HEADERS, LIMITS } from "@warden/protocol";
import type { Logger } from "pino";
import type { Handlers } from "../http/handler.ts";
import type { SessionCookie } from "./cookie.ts";
import type { Sessions } from "./sessions.ts";
import type { Sites } from "./sites.ts";

/** What lets a browser in. */
export interface BrowserLogin {
  folder: string;
  sites: Sites;
  cookie: SessionCookie;
  sessions: Sessions;
  log: Logger;
}

export const LOGIN_PATH = "/login";
const LINK_LIFE_MS = 5 * 60_000;

export function loginHandlers({
  folder,
  sites,
  cookie,
  sessions,
}: BrowserLogin): Handlers<"addLoginLink" | "logOut"> {
  return {
    addLoginLink({ identity, body: { read_only: asked = false, expires: life = LINK_LIFE_MS } }) {
      // A session that could make links could renew itself for ever, and outlive logging out.
      if (identity.kind === "session")
        throw new WardenError("forbidden", "a browser cannot make a login link", "run `warden web`");
      if (life > LIMITS.loginLinkMs)
        throw badInput(
          `a login link works for ${LIMITS.loginLinkMs / 3_600_000}h at most`,
          "for lasting access, make a token with `warden token add NAME`",
        );
      indexOf(folder);
      const read_only = asked || identity.read_only;
      const expires = Date.now() + life;
      return {
        path: `${LOGIN_PATH}?code=${sessions.invite(identity, read_only, expires)}`,
        origin: sites.origins[0] ?? null,
        read_only,
        expires_at: new Date(expires).toISOString(),
      };
    },
    async logOut({ header }) {
      const ended = await sessions.end({
        cookie: cookie.read(header("cookie")),
        key: header(HEADERS.sessionKey) ?? "",
      });
      return Response.json({ ended }, { headers: { "set-cookie": cookie.clear() } });
    },
  };
}

/** The one page, which draws every view. */
export function indexOf(folder: string): string {
  const file = path.join(folder, "index.html");
  if (fs.existsSync(file)) return file;
  throw new WardenError(
    "not_found",
    "this warden was built without its cockpit",
    "run `npm start` in its checkout, which builds all of it, or install it again",
  );
}
