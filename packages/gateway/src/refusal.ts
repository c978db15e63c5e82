import { ServerResponse, STATUS_CODES } from "node:http";
import type { Duplex } from "node:stream";
import { messageOf } from "@warden/base";

/** A reply of the gateway's own. */
export class Refusal extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

const BAD_GATEWAY = 502;

/** The body has the shape of a provider's error, so that a harness shows its message. */
export function refuse(client: ServerResponse | Duplex, error: unknown): void {
  const status = error instanceof Refusal ? error.status : BAD_GATEWAY;
  const message = `warden's gateway: ${messageOf(error)}`;
  const body = `${JSON.stringify({ type: "error", error: { type: "gateway_error", message } })}\n`;
  const headers = { "content-type": "application/json", "content-length": Buffer.byteLength(body) };
  if (!(client instanceof ServerResponse)) {
    const lines = Object.entries(headers).map(([name, value]) => `${name}: ${value}\r\n`);
    client.end(
      `HTTP/1.1 ${status} ${STATUS_CODES[status]}\r\n${lines.join("")}connection: close\r\n\r\n${body}`,
    );
    client.resume();
  } else if (client.headersSent) client.destroy();
  else client.writeHead(status, headers).end(body);
}
