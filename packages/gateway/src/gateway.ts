import http from "node:http";
import type { Socket } from "node:net";
import { formatHostRule, hostRuleOf, parseHostRule } from "@warden/base";
import { ModelFront } from "./models/model-front.ts";
import { Outbound, type Target } from "./outbound/outbound.ts";
import { join } from "./outbound/pass-on.ts";
import type { GatewayHooks, GatewayPlan } from "./plan.ts";
import { HostProxy } from "./proxy/host-proxy.ts";
import { Refusal, refuse } from "./refusal.ts";

/** The work must not use up the descriptors of the process that keeps its record. */
const MAX_CONNECTIONS = 1000;

/**
 * One attempt's way to its models and, in a sandbox, to all else. It listens nowhere: its owner hands it the
 * connections, which the work makes to `origin`.
 */
export class Gateway {
  readonly #self: string;
  readonly #outbound: Outbound;
  readonly #models: ModelFront;
  readonly #proxy: HostProxy;
  readonly #sockets = new Set<Socket>();
  // A model may think for longer than any deadline, and closing an idle connection races with its next request.
  readonly #server = http.createServer({ requestTimeout: 0, keepAliveTimeout: 0 });

  constructor(plan: GatewayPlan, hooks: GatewayHooks, origin: string) {
    this.#self = formatHostRule(hostRuleOf(new URL(origin)));
    this.#outbound = new Outbound(plan.outbound);
    this.#models = new ModelFront(plan, hooks, this.#outbound);
    this.#proxy = new HostProxy(plan.hosts, hooks, this.#outbound);
    this.#server.on("request", (request, response) => {
      this.#serve(request, response).catch((error: unknown) => refuse(response, error));
    });
    for (const event of ["connect", "upgrade"])
      this.#server.on(event, (request: http.IncomingMessage, socket: Socket, head: Buffer) => {
        socket.unshift(head);
        this.#takeOver(request, socket).catch((error: unknown) => refuse(socket, error));
      });
  }

  accept(socket: Socket): void {
    this.#keep(socket);
    this.#server.emit("connection", socket);
  }

  /** For a port of this machine that the work finds at the same address on its own loopback. */
  forward(socket: Socket, { host, port }: Target): void {
    this.#keep(socket);
    this.#outbound.connectDirectly({ host, port }, socket).then(
      (far) => join(socket, far),
      () => socket.destroy(),
    );
  }

  /** Resolves once the replies that were under way are counted. */
  async close(): Promise<void> {
    for (const socket of this.#sockets) socket.destroy();
    this.#outbound.close();
    await this.#models.close();
  }

  #keep(socket: Socket): void {
    if (this.#sockets.has(socket)) return;
    if (this.#sockets.size >= MAX_CONNECTIONS) socket.destroy();
    this.#sockets.add(socket.setNoDelay());
    socket.on("error", () => {}).on("close", () => this.#sockets.delete(socket));
  }

  async #serve(request: http.IncomingMessage, response: http.ServerResponse): Promise<void> {
    const url = this.#urlOf(request);
    if (this.#isOwn(url)) await this.#models.serve(url, request, response);
    else await this.#proxy.serve(url, request, response);
  }

  async #takeOver(request: http.IncomingMessage, socket: Socket): Promise<void> {
    const url = this.#urlOf(request);
    if (request.method !== "CONNECT") {
      const part = this.#isOwn(url) ? this.#models : this.#proxy;
      return part.upgrade(url, request, socket);
    }
    const far = this.#isOwn(url) ? null : await this.#proxy.connect(hostRuleOf(url), socket);
    socket.write("HTTP/1.1 200 Connection Established\r\n\r\n");
    if (far) join(socket, far);
    else this.accept(socket);
  }

  #urlOf({ method, url = "" }: http.IncomingMessage): URL {
    try {
      if (method === "CONNECT") return new URL(`http://${parseHostRule(url)?.port ? url : ""}`);
      return new URL(url.startsWith("/") ? `http://${this.#self}${url}` : url);
    } catch {
      throw new Refusal(400, "the request names no host and port");
    }
  }

  /** A program that does not heed `no_proxy` asks the proxy for the gateway itself. */
  #isOwn(url: URL): boolean {
    return formatHostRule(hostRuleOf(url)) === this.#self;
  }
}
