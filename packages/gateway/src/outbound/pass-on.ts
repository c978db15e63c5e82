import type { ClientRequest, IncomingMessage, ServerResponse } from "node:http";
import type { Socket } from "node:net";
import type { Duplex } from "node:stream";

/** These are about one connection. Node frames each body anew by the headers that are left. */
const OF_ONE_HOP = /^(host|connection|keep-alive|proxy-[\w-]+|te|upgrade|expect)$/i;

/** A message's headers for the next hop, as names and values in turn. `change` gives null to leave one out. */
export function onwardHeaders(
  { rawHeaders }: IncomingMessage,
  change: (name: string, value: string) => string | null = (_name, value) => value,
): string[] {
  return rawHeaders.flatMap((name, index) => {
    if (index % 2 === 1 || OF_ONE_HOP.test(name)) return [];
    const value = change(name.toLowerCase(), rawHeaders[index + 1] ?? "");
    return value === null ? [] : [name, value];
  });
}

export function upgradeHeaders({ headers }: IncomingMessage): string[] {
  return ["Connection", "Upgrade", "Upgrade", headers.upgrade ?? ""];
}

/**
 * Sends the request's body on and the reply back, each as it comes. If either side breaks off, so does the other.
 * Resolves once the reply has begun to flow.
 */
export function passOn(
  request: IncomingMessage,
  onward: ClientRequest,
  response: ServerResponse,
  onReply: (reply: IncomingMessage) => void = () => {},
): Promise<void> {
  response.on("close", () => response.writableFinished || onward.destroy());
  if (request.socket.destroyed) onward.destroy();
  request.pipe(onward);
  return new Promise((resolve, reject) => {
    onward.on("error", reject).on("response", (reply) => {
      const headers = onwardHeaders(reply, (name, value) => (name === "transfer-encoding" ? null : value));
      response.sendDate = false;
      reply.on("error", () => response.destroy());
      try {
        response.writeHead(reply.statusCode ?? 0, reply.statusMessage, headers).flushHeaders();
      } catch (error) {
        reply.destroy();
        return reject(error);
      }
      reply.pipe(response);
      onReply(reply);
      resolve();
    });
  });
}

/** Passes on a request to switch protocols. Gives the far socket, joined to `near`, or the reply that declined. */
export function passUpgrade(
  onward: ClientRequest,
  near: Socket,
): Promise<{ far: Socket | null; status: number }> {
  near.on("close", () => onward.destroy());
  return new Promise((resolve, reject) => {
    onward.on("error", reject).end();
    onward.on("upgrade", (reply, far, head) => {
      near.write(headOf(reply, reply.rawHeaders));
      far.unshift(head);
      join(near, far);
      resolve({ far, status: reply.statusCode ?? 0 });
    });
    onward.on("response", (reply) => {
      const headers = onwardHeaders(reply, (name, value) => (name === "transfer-encoding" ? null : value));
      near.resume().write(headOf(reply, [...headers, "Connection", "close"]));
      reply.on("error", () => near.destroy()).pipe(near);
      resolve({ far: null, status: reply.statusCode ?? 0 });
    });
  });
}

/** What one side has still to send is sent after the other has ended. An error ends both at once. */
export function join(near: Duplex, far: Duplex): void {
  for (const [from, to] of [
    [near, far],
    [far, near],
  ] as const) {
    from.pipe(to);
    from.on("error", () => to.destroy());
    from.on("close", () => (from.readableEnded ? to.end(() => to.destroy()) : to.destroy()));
    if (from.destroyed) to.destroy();
  }
}

function headOf({ statusCode, statusMessage }: IncomingMessage, headers: string[]): Buffer {
  const lines = headers.map((text, index) => (index % 2 === 0 ? `${text}: ` : `${text}\r\n`));
  return Buffer.from(`HTTP/1.1 ${statusCode} ${statusMessage}\r\n${lines.join("")}\r\n`, "latin1");
}
