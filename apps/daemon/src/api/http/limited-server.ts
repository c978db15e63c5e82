import http from "node:http";
import type { Duplex } from "node:stream";
import { badInput, errnoOf, exactSize, formatDuration, WardenError } from "@warden/base";
import { LIMITS } from "@warden/protocol";

type ServerLimits = Record<"headerBytes" | "headerMs" | "requestMs" | "connections", number>;

/** How long a refused client may go on sending. One that is cut off while it sends may never see the reply. */
const LINGER_MS = 5000;

/** Refuses what never becomes a request, in the same form as any other error. Node's own refusals have no body. */
export function createLimitedServer(
  handler: http.RequestListener,
  limits: ServerLimits = LIMITS,
): http.Server {
  const server = http.createServer({
    maxHeaderSize: limits.headerBytes,
    headersTimeout: limits.headerMs,
    requestTimeout: limits.requestMs,
    connectionsCheckingInterval: limits.headerMs / 2,
  });
  // Past this a connection is closed with no word, which reads as a daemon that is down.
  server.maxConnections = 2 * limits.connections;
  const admitted = new Set<Duplex>();
  const replies = new WeakMap<Duplex, http.ServerResponse>();

  server.on("connection", (socket) => {
    if (admitted.size < limits.connections) admitted.add(socket.once("close", () => admitted.delete(socket)));
    else {
      const what = `the daemon has its limit of ${limits.connections} connections open`;
      refuse(socket, 429, new WardenError("too_many", what, "close some, then try again"));
    }
  });
  server.on("request", (request, response) => {
    // It has had its refusal, and has sent the rest all the same.
    if (request.socket.writableEnded) return void request.resume();
    replies.set(request.socket, response);
    handler(request, response);
  });
  return server.on("clientError", (error, socket) => {
    if (socket.writableEnded) return;
    const reply = replies.get(socket);
    const isAnswering = reply !== undefined && !reply.writableFinished;
    if (!socket.writable || (isAnswering && reply.headersSent)) return void socket.destroy();
    refuse(socket, ...explain(error, limits));
    // Or the rest of its body could still come, and be acted on.
    if (isAnswering) socket.once("finish", () => socket.destroy());
  });
}

function explain(error: Error, { headerBytes, headerMs, requestMs }: ServerLimits): [number, WardenError] {
  switch (errnoOf(error)) {
    case "HPE_HEADER_OVERFLOW": {
      const what = `the request's URL and headers are larger than the limit of ${exactSize(headerBytes)}`;
      return [431, new WardenError("too_large", what, "shorten the name, filter or header that is so long")];
    }
    case "ERR_HTTP_REQUEST_TIMEOUT": {
      const what = `a request must arrive within ${formatDuration(requestMs)}, and its headers within ${formatDuration(headerMs)}`;
      return [408, badInput(what, "check the network, then send it again")];
    }
    default: {
      const nextStep = "send plain HTTP/1.1; TLS needs a proxy in front";
      return [400, badInput("the request is not valid HTTP", nextStep)];
    }
  }
}

function refuse(socket: Duplex, status: number, error: WardenError): void {
  const body = JSON.stringify(error.toBody());
  const head = [
    `HTTP/1.1 ${status} ${http.STATUS_CODES[status]}`,
    "connection: close",
    "content-type: application/json",
    `content-length: ${Buffer.byteLength(body)}`,
  ];
  const timer = setTimeout(() => socket.destroy(), LINGER_MS).unref();
  socket.on("error", () => {}).once("close", () => clearTimeout(timer));
  socket.end(`${head.join("\r\n")}\r\n\r\n${body}`);
}
