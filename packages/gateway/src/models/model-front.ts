import type { ClientRequest, IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { ModelRoute } from "@warden/harnesses";
import { ExchangeMeter, readableEncodings } from "../meter/exchange-meter.ts";
import { priceReply } from "../meter/price-reply.ts";
import type { MeteredReply } from "../meter/usage.ts";
import type { Outbound } from "../outbound/outbound.ts";
import { onwardHeaders, passOn, passUpgrade, upgradeHeaders } from "../outbound/pass-on.ts";
import type { GatewayHooks, GatewayPlan } from "../plan.ts";
import { Refusal } from "../refusal.ts";
import { findRoute } from "./find-route.ts";
import { Keys } from "./keys.ts";

const UNAUTHORIZED = 401;
const BAD_GATEWAY = 502;
/** No harness repeats a request that is answered with this. */
const PAYMENT_REQUIRED = 402;
/** A batch is billed long after the reply that accepts it. */
const BATCHES = /(\/batches\/?|:batchGenerateContent)$/;
const COUNTS_TOKENS = /(count_tokens|:countTokens)$/;

/** Stands in for the providers: it adds the key, passes the bytes on, and counts what each reply cost. */
export class ModelFront {
  readonly #plan: GatewayPlan;
  readonly #hooks: GatewayHooks;
  readonly #outbound: Outbound;
  readonly #keys: Keys;
  readonly #metering = new Set<Promise<void>>();

  constructor(plan: GatewayPlan, hooks: GatewayHooks, outbound: Outbound) {
    this.#plan = plan;
    this.#hooks = hooks;
    this.#outbound = outbound;
    this.#keys = new Keys(plan.outbound);
  }

  async serve(url: URL, request: IncomingMessage, response: ServerResponse): Promise<void> {
    const { onward, count, noteStatus } = await this.#open(url, request, []);
    const meter = request.method === "POST" ? new ExchangeMeter(url.pathname, request) : null;
    await passOn(request, onward, response, (reply) => {
      noteStatus(reply.statusCode);
      if (meter) this.#track(meter.read(reply, count));
    }).catch((error: unknown) => {
      if (!request.socket.destroyed) noteStatus(BAD_GATEWAY);
      throw error;
    });
  }

  async upgrade(url: URL, request: IncomingMessage, near: Socket): Promise<void> {
    if (request.headers.upgrade?.toLowerCase() !== "websocket")
      throw new Refusal(400, "only a WebSocket can be opened");
    const { meterSocket } = await import("../meter/socket-meter.ts");
    const { onward, count, noteStatus } = await this.#open(url, request, upgradeHeaders(request));
    const { far, status } = await passUpgrade(onward, near);
    noteStatus(status);
    // One socket carries many requests. The client that opens another is told why this one was closed.
    if (far) this.#track(meterSocket(near, far, count, () => this.#hooks.whyStopped() !== null));
  }

  async close(): Promise<void> {
    await Promise.all(this.#metering);
  }

  async #open(url: URL, request: IncomingMessage, added: string[]): Promise<Exchange> {
    const { route, upstream } = findRoute(this.#plan.routes, url, request.method);
    const stopped = this.#hooks.whyStopped();
    if (stopped !== null) throw new Refusal(PAYMENT_REQUIRED, stopped);
    if (request.method === "POST" && BATCHES.test(upstream.pathname) && this.#hooks.isCapped())
      throw new Refusal(
        PAYMENT_REQUIRED,
        "the cost of a batch cannot be counted, and this run has a cap or a budget",
      );

    const isBilled =
      added.length > 0 || (request.method === "POST" && !COUNTS_TOKENS.test(upstream.pathname));
    const keys = await this.#keys.forRequest(route, request);
    const headers = onwardHeaders(request, (name, value) => {
      if (name === "accept-encoding") return readableEncodings(value);
      if (name.startsWith("x-warden-")) return null;
      // The meter reads a WebSocket's messages only if they are not compressed.
      return name === "sec-websocket-extensions" ? null : keys.insert(name, value);
    });
    return {
      onward: this.#outbound.request(upstream, { method: request.method, headers: [...headers, ...added] }),
      count: (reply) => this.#count(route, request, reply),
      noteStatus: (status = 0) => {
        if (status === UNAUTHORIZED) keys.reject();
        if (isBilled) this.#hooks.noteStatus?.(status, route.isOwn);
      },
    };
  }

  #count(
    { isOwn, sessionHeader, prices = {} }: ModelRoute,
    request: IncomingMessage,
    reply: MeteredReply,
  ): void {
    const session = (sessionHeader && request.headers[sessionHeader]?.toString()) || null;
    const priced = priceReply(reply, [this.#plan.prices, prices]);
    this.#hooks.count({ ...priced, isOwn, session, isEstimate: reply.isEstimate });
  }

  #track(metering: Promise<void>): void {
    this.#metering.add(metering);
    void metering.finally(() => this.#metering.delete(metering));
  }
}

interface Exchange {
  onward: ClientRequest;
  count(reply: MeteredReply): void;
  noteStatus(status: number | undefined): void;
}
