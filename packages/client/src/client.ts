import { type ErrorBody, WardenError } from "@warden/base";
import {
  type BodyInputOf,
  ENDPOINTS,
  HEADERS,
  type HealthCheck,
  type QueryOf,
  type ReplyOf,
  type RouteName,
} from "@warden/protocol";
import type { Incoming, Transport } from "./connection/transport.ts";
import { versionSkew } from "./version-skew.ts";

type Input<Name extends RouteName> = {
  query?: QueryOf<Name>;
  body?: BodyInputOf<Name>;
  signal?: AbortSignal;
} & ((typeof ENDPOINTS)[Name]["path"] extends `${string}{id}${string}` ? { id: string } : { id?: never });

type Args<Name extends RouteName> =
  { id?: never } extends Input<Name> ? [input?: Input<Name>] : [input: Input<Name>];

/** The daemon's routes, typed by the route table. Every failure is a `WardenError`. */
export class Client {
  /** Not null if the latest reply came from a daemon of another version. */
  skew: HealthCheck | null = null;

  constructor(
    private readonly transport: Transport,
    /** Which of warden's programs this is. */
    private readonly program: string,
    private readonly onSkew?: (skew: HealthCheck) => void,
  ) {}

  async call<Name extends RouteName>(name: Name, ...args: Args<Name>): Promise<ReplyOf<Name>> {
    return (await readJson(await this.open(name, ...args))) as ReplyOf<Name>;
  }

  /** For a reply that is a stream. */
  async open<Name extends RouteName>(name: Name, ...[input]: Args<Name>): Promise<Incoming> {
    const { method, path } = ENDPOINTS[name];
    const { id = "", query, body, signal } = (input ?? {}) as Input<Name>;
    const incoming = await this.transport({
      method: method.toUpperCase(),
      path: path.replace("{id}", () => encodeURIComponent(id)) + queryString(query),
      headers: { "content-type": "application/json", [HEADERS.client]: this.program },
      body: body === undefined ? undefined : JSON.stringify(body),
      signal,
    });
    this.skew = versionSkew(this.program, incoming.header(HEADERS.version));
    if (this.skew) this.onSkew?.(this.skew);
    if (incoming.status < 300) return incoming;
    const reply = (await readJson(incoming)) as Partial<ErrorBody> | null;
    throw typeof reply?.next_step === "string"
      ? WardenError.fromBody(reply as ErrorBody)
      : notWarden(incoming);
  }
}

function queryString(query: object | undefined): string {
  const given = Object.entries(query ?? {}).filter(([, value]) => value !== undefined);
  return given.length === 0
    ? ""
    : `?${given.map(([key, value]) => `${key}=${encodeURIComponent(value)}`).join("&")}`;
}

async function readJson(incoming: Incoming): Promise<unknown> {
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of incoming.body) text += decoder.decode(chunk, { stream: true });
  try {
    return JSON.parse(text);
  } catch {
    throw notWarden(incoming);
  }
}

function notWarden({ status }: Incoming): WardenError {
  return new WardenError(
    "daemon_unreachable",
    `what answered (HTTP ${status}) is not a warden daemon`,
    "check WARDEN_URL",
  );
}
