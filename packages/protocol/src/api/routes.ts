import * as z from "zod";
import { ACCESS_ROUTES } from "./access.ts";
import { COMPARISON_ROUTES } from "./comparison.ts";
import { DELIVERY_ROUTES } from "./delivery.ts";
import type { RouteName } from "./endpoints.ts";
import { FLEET_ROUTES } from "./fleet.ts";
import { LANDING_ROUTES } from "./landing.ts";
import { PROJECT_ROUTES } from "./projects.ts";
import { RUN_ROUTES } from "./runs.ts";
import { SCHEDULE_ROUTES } from "./schedules.ts";
import { SERVER_ROUTES } from "./server.ts";
import { STEERING_ROUTES } from "./steering.ts";
import { VISIT_ROUTES } from "./visits.ts";

export interface Route {
  summary: string;
  /** `public` needs no token, `read` a named one, and `write` a full one. */
  permission: "public" | "read" | "write";
  /**
   * A run's own token is refused unless this is set. It says which runs `{id}` may name; with `scoped`, the handler
   * itself limits the caller to its own runs.
   */
  forRuns?: "self or child" | "child" | "scoped";
  query?: z.ZodObject;
  body?: z.ZodType;
  /** These two only describe headers for the OpenAPI document. The handler itself reads and writes them. */
  headers?: z.ZodObject;
  replyHeaders?: z.ZodObject;
  /** 200 unless given. */
  status?: 201;
  reply?: z.ZodType;
  /** The media type of a reply that is not JSON, or not always. */
  stream?: string;
  idempotent?: true;
}

export const ErrorReply = z
  .object({
    error: z.string(),
    code: z.string(),
    next_step: z.string(),
    degraded: z.literal(true).optional(),
    index: z.int().optional().describe("Which run of a batch is at fault, from 0."),
  })
  .meta({ id: "Error" });

export const ROUTES = {
  ...SERVER_ROUTES,
  ...ACCESS_ROUTES,
  ...FLEET_ROUTES,
  ...SCHEDULE_ROUTES,
  ...PROJECT_ROUTES,
  ...RUN_ROUTES,
  ...STEERING_ROUTES,
  ...DELIVERY_ROUTES,
  ...COMPARISON_ROUTES,
  ...LANDING_ROUTES,
  ...VISIT_ROUTES,
} as const satisfies Record<RouteName, Route>;

type Part<Name extends RouteName, Key extends keyof Route> =
  (typeof ROUTES)[Name] extends Record<Key, infer Schema> ? Schema : never;
type Parsed<Schema> = [Schema] extends [never] ? undefined : z.output<Schema>;

export type QueryOf<Name extends RouteName> = Parsed<Part<Name, "query">>;
export type BodyOf<Name extends RouteName> = Parsed<Part<Name, "body">>;
export type BodyInputOf<Name extends RouteName> = z.input<Part<Name, "body">>;
export type ReplyOf<Name extends RouteName> = z.output<Part<Name, "reply">>;
