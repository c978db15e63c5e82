import type { RequestListener } from "node:http";
import { getRequestListener, type HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { ERROR_CODES, toWardenError, WardenError } from "@warden/base";
import { ENDPOINTS, type Route, type RouteName } from "@warden/protocol";
import { ROUTES } from "@warden/protocol/api/routes";
import { type Context, Hono } from "hono";
import type { Logger } from "pino";
import { ANYONE, type Identify, unauthorized } from "../access/identity.ts";
import type { Permit } from "../access/permit.ts";
import type { Handlers } from "./handler.ts";
import { checkIdempotencyKey, parseBody, parseQuery } from "./parse.ts";
import { refuseUnread } from "./read-body.ts";
import { StreamCount } from "./stream-count.ts";
import { Streamed } from "./streams.ts";

type Exchange = Context<{ Bindings: HttpBindings }>;

/** Serves the route table. There is no other way to add a route, so none can lack a permission or a schema. */
export function createApp(
  handlers: Handlers,
  identify: Identify,
  permit: Permit,
  log: Logger,
): RequestListener {
  const app = new Hono<{ Bindings: HttpBindings }>();
  const streams = new StreamCount();

  async function serve(name: RouteName, exchange: Exchange): Promise<Response> {
    const route: Route = ROUTES[name];
    const { req, env } = exchange;
    const leaving = new AbortController();
    env.outgoing.once("close", () => leaving.abort());
    const identity = route.permission === "public" ? ANYONE : identify(env.incoming);
    const call = {
      identity,
      actor: identity.actor,
      id: await permit(identity, route, req.param("id") ?? ""),
      query: route.query && parseQuery(route.query, req.queries()),
      body: route.body && (await parseBody(route.body, env.incoming)),
      header: (header: string) => req.header(header),
      signal: leaving.signal,
    };
    // A body can take any time to arrive.
    if (identity.revoked?.aborted) throw unauthorized("this token is no longer valid");
    if (route.idempotent) checkIdempotencyKey(env.incoming);
    if (route.stream) streams.admit(identity.actor, leaving.signal);
    // The schemas that parsed the call are the ones that type its handler.
    const result: unknown = await handlers[name](call as never);
    if (result instanceof Response) return result;
    if (!(result instanceof Streamed)) return Response.json(result, { status: route.status ?? 200 });
    const cut = (): void => void env.outgoing.destroy();
    if (identity.revoked?.aborted) cut();
    identity.revoked?.addEventListener("abort", cut, { signal: leaving.signal });
    await result
      .sendTo(env.outgoing, call.signal)
      .catch((err) => log.warn({ err, route: name }, "a stream broke off"));
    return RESPONSE_ALREADY_SENT;
  }

  for (const name of Object.keys(ENDPOINTS) as RouteName[]) {
    const { method, path } = ENDPOINTS[name];
    app.on(method, path.replace("{id}", ":id"), (exchange) => serve(name, exchange));
  }
  app.notFound(({ req, env }) => {
    identify(env.incoming);
    throw new WardenError(
      "not_found",
      `there is no route ${req.method} ${req.path}`,
      "see /api/v1/openapi.json",
    );
  });
  app.onError(async (thrown, { req, env }) => {
    const error = toWardenError(thrown);
    if (error.code === "internal") log.error({ err: thrown, path: req.path }, "a request failed");
    if (error.code === "too_large") {
      await refuseUnread(env.incoming, env.outgoing, error);
      return RESPONSE_ALREADY_SENT;
    }
    const headers: Record<string, string> =
      error.code === "unauthorized" ? { "www-authenticate": "Bearer" } : {};
    return Response.json(error.toBody(), { status: ERROR_CODES[error.code].status, headers });
  });
  return getRequestListener(app.fetch);
}
