import type { RequestListener } from "node:http";
import type { DataDir } from "@warden/base/data-dir";
import { HEADERS } from "@warden/protocol";
import { secretsInEnvironment } from "@warden/secrets";
import type { Settings } from "@warden/settings";
import type { Logger } from "pino";
import type { Health } from "../../ops/health/health.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { DaemonUser } from "../../secrets/run-environment.ts";
import { type Identify, unauthorized } from "../access/identity.ts";
import type { NamedTokens } from "../access/named-tokens.ts";
import type { Handlers } from "../http/handler.ts";
import { SessionCookie } from "./cookie.ts";
import { loginHandlers } from "./login.ts";
import { withPages } from "./pages.ts";
import { PublicView } from "./public-view.ts";
import { Sessions } from "./sessions.ts";
import { Sites } from "./sites.ts";
import type { VisitorServices } from "./visitors.ts";
import { VISITOR, withVisitors } from "./visitors.ts";

interface CockpitOptions {
  dataDir: DataDir;
  settings: Settings;
  self: DaemonUser;
  log: Logger;
  gate: StoreGate<VisitorServices>;
  health: Health;
  tokens: NamedTokens;
  byToken: Identify;
  /** Where the built pages are. */
  folder: string;
}

interface Cockpit {
  handlers: Handlers<"addLoginLink" | "logOut">;
  identify: Identify;
  withVisitors(handlers: Handlers): Handlers;
  withPages(api: RequestListener): RequestListener;
}

/** What the TCP listener has beyond the sockets: pages, sessions and the public mode. */
export function openCockpit(options: CockpitOptions): Cockpit {
  const { dataDir, settings, self, log, gate, health, tokens, byToken, folder } = options;
  const { origins, public_projects } = settings.web;
  const sites = new Sites(settings.addr.host, origins);
  const cookie = new SessionCookie(dataDir.root);
  const sessions = new Sessions(dataDir.sessions, tokens, log);
  const login = { folder, sites, cookie, sessions, log };
  const publicView = new PublicView(gate, public_projects, secretsInEnvironment(self.env));

  return {
    handlers: loginHandlers(login),
    withPages: (api) => withPages(login, api),
    withVisitors: (handlers) => withVisitors(handlers, gate, health, publicView),
    identify(request) {
      // A proxy in front may have asked for a password of its own, which comes as `Basic`.
      if (/^Bearer /i.test(request.headers.authorization ?? "")) {
        sites.checkOrigin(request);
        return byToken(request);
      }
      const key = String(request.headers[HEADERS.sessionKey] ?? "");
      const secrets = { cookie: cookie.read(request.headers.cookie), key };
      const identity = sessions.identify(secrets) ?? (public_projects.length > 0 ? VISITOR : null);
      if (!identity)
        throw unauthorized(
          secrets.cookie && key ? "this browser's session has ended" : "this request has no token",
        );
      sites.checkBrowser(request);
      return identity;
    },
  };
}
