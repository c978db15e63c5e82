import { OpenAPIHono, type RouteConfig } from "@hono/zod-openapi";
import {
  ENDPOINTS,
  ErrorReply,
  IdempotencyHeader,
  ROUTES,
  type Route,
  type RouteName,
  VERSION,
} from "@warden/protocol";
import * as z from "zod";

const RunReference = z.object({
  id: z.string().describe("A name; for a run, also its id or an unambiguous prefix of that."),
});

export function openApiDocument(): Record<string, unknown> {
  const api = new OpenAPIHono();
  api.openAPIRegistry.registerComponent("securitySchemes", "token", { type: "http", scheme: "bearer" });
  for (const name of Object.keys(ENDPOINTS) as RouteName[]) api.openAPIRegistry.registerPath(describe(name));
  return { ...api.getOpenAPI31Document({ openapi: "3.1.0", info: { title: "warden", version: VERSION } }) };
}

function describe(name: RouteName): RouteConfig {
  const { method, path } = ENDPOINTS[name];
  const { summary, permission, query, body, status, reply, stream, idempotent }: Route = ROUTES[name];
  const content = { ...(reply && json(reply)), ...(stream && { [stream]: { schema: z.string() } }) };
  return {
    method,
    path,
    operationId: name,
    summary,
    security: permission === "public" ? [] : [{ token: [] }],
    request: {
      params: path.includes("{id}") ? RunReference : undefined,
      headers: idempotent && IdempotencyHeader,
      query,
      body: body && { content: json(body) },
    },
    responses: {
      [status ?? 200]: { description: "Done", content },
      default: { description: "What went wrong, and what to do", content: json(ErrorReply) },
    },
  };
}

function json(schema: z.ZodType): { "application/json": { schema: z.ZodType } } {
  return { "application/json": { schema } };
}
