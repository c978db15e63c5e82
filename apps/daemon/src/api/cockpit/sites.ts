import type { IncomingMessage } from "node:http";
import { isIP } from "node:net";
import { abridge, WardenError } from "@warden/base";

const LIST_IT =
  "behind a proxy, or under another name, add the cockpit's address to `web.origins` in config.yaml";

/** The names under which a browser may reach the daemon, and the pages that may call it. */
export class Sites {
  private readonly names: string[];

  constructor(
    listenHost: string,
    readonly origins: string[],
  ) {
    this.names = [
      "localhost",
      listenHost.toLowerCase(),
      ...origins.map((origin) => new URL(origin).hostname),
    ];
  }

  /** For a request that has only what a browser sends by itself, whichever page made it. */
  checkBrowser(request: IncomingMessage): void {
    const { method, headers } = request;
    this.checkHost(request);
    this.checkOrigin(request);
    // To SameSite, another port of this host is the same site.
    if (!["same-origin", "none", undefined].includes(headers["sec-fetch-site"]))
      throw refusal("this request comes from another site's page");
    if (method !== "GET" && method !== "HEAD" && headers.origin === undefined)
      throw refusal("a change that a cookie authorises must have an Origin header");
  }

  /** Any site can point a name of its own at this machine. It cannot do that with an IP address. */
  checkHost({ headers: { host = "" } }: IncomingMessage): void {
    const name = nameOf(host);
    if (!isIP(name) && !this.names.includes(name))
      throw refusal(`the cockpit is not served as ${quoted(host)}`);
  }

  checkOrigin(request: IncomingMessage): void {
    const { origin, host } = request.headers;
    if (origin === undefined || this.origins.includes(origin)) return;
    if (origin !== `http://${host}` || this.isSecure(request))
      throw refusal(`a page of ${quoted(origin)} may not call this daemon`);
  }

  isSecure({ headers }: IncomingMessage): boolean {
    return headers["x-forwarded-proto"] === "https" || this.origins.includes(`https://${headers.host}`);
  }
}

function nameOf(host: string): string {
  return host
    .toLowerCase()
    .replace(/:\d+$/, "")
    .replace(/^\[(.*)\]$/, "$1");
}

function refusal(what: string): WardenError {
  return new WardenError("forbidden", what, LIST_IT);
}

function quoted(header: string): string {
  return JSON.stringify(abridge(header, 100));
}
