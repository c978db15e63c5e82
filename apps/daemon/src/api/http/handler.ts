import type { BodyOf, QueryOf, ReplyOf, ROUTES, RouteName } from "@warden/protocol";
import type { Identity } from "../access/identity.ts";
import type { Streamed } from "./streams.ts";

/** A request that has been authorised and parsed. */
export interface Call<Name extends RouteName> {
  /** The `{id}` of the path. */
  id: string;
  query: QueryOf<Name>;
  body: BodyOf<Name>;
  identity: Identity;
  /** The identity's name. */
  actor: string;
  header(name: string): string | undefined;
  /** Aborts when the client goes away, or a stream's credential is revoked. */
  signal: AbortSignal;
}

type Result<Name extends RouteName> =
  | ((typeof ROUTES)[Name] extends { reply: unknown } ? ReplyOf<Name> : never)
  | ((typeof ROUTES)[Name] extends { stream: string } ? Streamed : never)
  | Response;

export type Handlers<Names extends RouteName = RouteName> = {
  [Name in Names]: (call: Call<Name>) => Result<Name> | Promise<Result<Name>>;
};
