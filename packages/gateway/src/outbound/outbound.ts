import type { LookupAddress } from "node:dns";
import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import tls from "node:tls";
import { formatHostRule, hostRuleOf } from "@warden/base";
import { providerAuthorities, type Route, routeOf } from "@warden/http";
import type { Environment } from "@warden/protocol";
import { proxyFor } from "./choose-proxy.ts";
import { connectFor } from "./connect-for.ts";
import { resolveName } from "./resolve-name.ts";
import { connectBySocks, isSocks } from "./socks.ts";

/**
 * A request that is sent as the server closes an idle connection is lost, and many servers do that after five seconds
 * without saying so. The timeout closes only idle connections, and sooner if the server names a shorter one.
 */
const POOLING = { keepAlive: true, timeout: 4000 };

export interface Target {
  host: string;
  port: number;
  /** The addresses that were checked. With these, its name is not resolved again. */
  addresses?: LookupAddress[];
}

export interface Sending {
  method: string | undefined;
  /** Names and values in turn, without `host`. */
  headers: string[];
  addresses?: LookupAddress[];
}

/** The connections that leave the gateway: through the user's proxy, and with their certificate authorities. */
export class Outbound {
  readonly #route: Route | null;
  readonly #variables: Environment;
  #trust: tls.SecureContext | undefined;
  readonly #plain = new http.Agent(POOLING);
  readonly #secure = new https.Agent(POOLING);

  constructor(variables: Environment) {
    this.#route = routeOf([variables]);
    this.#variables = variables;
    this.#secure.createConnection = ({ host, port }, done) => {
      const target = { host: host ?? "", port: Number(port) };
      const secured = this.connect(target).then((socket) =>
        tls.connect({ ...this.#tlsFor(target.host), socket }),
      );
      return handOver(secured, done);
    };
  }

  isProxied(target: Target, isSecure: boolean): boolean {
    return proxyFor(this.#route, target, isSecure) !== null;
  }

  /** With a `client`, the connection is good only for being joined to that. */
  async connect(target: Target, client?: net.Socket): Promise<net.Socket> {
    const proxy = proxyFor(this.#route, target, true);
    if (!proxy) return this.connectDirectly(target, client);
    if (isSocks(proxy)) return connectBySocks(proxy, target);
    const path = formatHostRule(target);
    const asking = this.#askProxy(proxy, { method: "CONNECT", path }, ["host", path]).end();
    const [{ statusCode }, socket, head] = await once(asking, "connect");
    if (statusCode !== 200) {
      socket.destroy();
      throw new Error(`your proxy answered ${statusCode} for ${path}`);
    }
    socket.unshift(head);
    return socket;
  }

  async connectDirectly({ host, port, addresses }: Target, client?: net.Socket): Promise<net.Socket> {
    const options = { host, port, noDelay: true, allowHalfOpen: true, ...pinnedTo(addresses) };
    const socket = client ? connectFor(client, options) : net.connect(options);
    await once(socket, "connect");
    return socket;
  }

  request(url: URL, { method, headers: others, addresses }: Sending): http.ClientRequest {
    const target = hostRuleOf(url);
    const headers = ["Host", url.host, ...others];
    const options = { ...target, method, path: url.pathname + url.search, headers };
    if (url.protocol === "https:") return https.request({ ...options, agent: this.#secure });
    const proxy = proxyFor(this.#route, target, false);
    if (proxy && isSocks(proxy))
      return http.request({
        ...options,
        createConnection: (_options, done) => handOver(connectBySocks(proxy, target), done),
      });
    // Many proxies open a tunnel only to port 443, so plain HTTP is sent to them as it is.
    if (proxy) return this.#askProxy(proxy, { method, path: url.origin + options.path }, headers);
    return http.request({ ...options, agent: this.#plain, ...pinnedTo(addresses) });
  }

  close(): void {
    this.#plain.destroy();
    this.#secure.destroy();
  }

  #askProxy(proxy: URL, request: http.RequestOptions, headers: string[]): http.ClientRequest {
    const login = Buffer.from(decodeURIComponent(`${proxy.username}:${proxy.password}`)).toString("base64");
    const { host, port } = hostRuleOf(proxy);
    const all = proxy.username ? [...headers, "Proxy-Authorization", `Basic ${login}`] : headers;
    const options = { ...request, host, port, headers: all, agent: false };
    return proxy.protocol === "https:"
      ? https.request({ ...options, ...this.#tlsFor(host) })
      : http.request(options);
  }

  #tlsFor(
    host: string,
  ): Pick<tls.ConnectionOptions, "secureContext" | "host" | "servername" | "rejectUnauthorized"> {
    this.#trust ??= tls.createSecureContext({ ca: providerAuthorities(this.#variables) });
    const rejectUnauthorized = this.#variables.NODE_TLS_REJECT_UNAUTHORIZED !== "0";
    return { secureContext: this.#trust, rejectUnauthorized, host, servername: net.isIP(host) ? "" : host };
  }
}

/** Node's HTTP client takes a connection that is not there yet through a callback. */
function handOver(
  connecting: Promise<net.Socket>,
  done?: (error: Error | null, socket: net.Socket) => void,
): undefined {
  connecting.then(
    (socket) => done?.(null, socket),
    (error: Error) => done?.(error, undefined as never),
  );
}

function pinnedTo(
  addresses: LookupAddress[] | undefined,
): Pick<net.TcpNetConnectOpts, "lookup" | "autoSelectFamily"> {
  return {
    autoSelectFamily: true,
    lookup: (name, _options, done) =>
      void Promise.resolve(addresses ?? resolveName(name)).then(
        (found) => done(null, found),
        (error: Error) => done(error, []),
      ),
  };
}
