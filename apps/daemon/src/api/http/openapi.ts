import { VERSION } from "@warden/base";
import { ENDPOINTS, type Route, type RouteName } from "@warden/protocol";
import { IdempotencyHeader } from "@warden/protocol/api/requests";
import { ErrorReply, ROUTES } from "@warden/protocol/api/routes";

import * as z from "zod";
import { SchemaBook } from "./schema-book.ts";

const ABOUT = `An error is \`{error, code, next_step}\`. A duration is text such as "30m", or a number of seconds.
\`x-permission\` says what a route needs: \`read\` any token, and \`write\` one that is not read-only.
A later version may add routes, optional inputs, fields of a reply and values of an enum, so pass over what you do not know.`;

const RunId = z.object({ id: z.string().describe("The run's id, its name, or the start of its id.") });
const Name = z.object({ id: z.string().describe("Its name.") });

export function openApiDocument(): Record<string, unknown> {
  const book = new SchemaBook();
  const paths: Record<string, object> = {};
  for (const name of Object.keys(ENDPOINTS) as RouteName[]) {
    const { method, path } = ENDPOINTS[name];
    paths[path] = { ...paths[path], [method]: describe(name, book) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "warden", version: VERSION, description: ABOUT },
    paths,
    components: { securitySchemes: { token: { type: "http", scheme: "bearer" } }, schemas: book.named },
  };
}

function describe(name: RouteName, book: SchemaBook): object {
  const { path } = ENDPOINTS[name];
  const route: Route = ROUTES[name];
  const { summary, permission, body, reply, stream, replyHeaders } = route;
  const id = path.startsWith(ENDPOINTS.listRuns.path) ? RunId : Name;
  const parameters = [
    ...fieldsOf(path.includes("{id}") ? id : undefined, book, "path"),
    ...fieldsOf(route.query, book, "query"),
    ...fieldsOf(route.idempotent && IdempotencyHeader, book, "header"),
    ...fieldsOf(route.headers, book, "header"),
  ];
  const json = (schema: z.ZodType, io: "input" | "output"): object => ({
    "application/json": { schema: book.describe(schema, io) },
  });
  return {
    operationId: name,
    summary,
    security: permission === "public" ? [] : [{ token: [] }],
    "x-permission": permission,
    parameters: parameters.length > 0 ? parameters : undefined,
    // No body at all counts as an empty object.
    requestBody: body && { required: !body.safeParse({}).success, content: json(body, "input") },
    responses: {
      [route.status ?? 200]: {
        description: "Done",
        headers:
          replyHeaders &&
          Object.fromEntries(fieldsOf(replyHeaders, book).map(({ name, ...header }) => [name, header])),
        content: { ...(reply && json(reply, "output")), ...(stream && { [stream]: {} }) },
      },
      default: { description: "What went wrong, and what to do", content: json(ErrorReply, "output") },
    },
  };
}

function fieldsOf(fields: z.ZodObject | undefined, book: SchemaBook, place?: string): { name: string }[] {
  return Object.entries<z.ZodType>(fields?.shape ?? {}).map(([name, field]) => {
    const { description, ...schema } = book.describe(field, "input");
    return { name, in: place, description, required: !field.safeParse(undefined).success, schema };
  });
}
