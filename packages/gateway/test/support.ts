import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { buffer } from "node:stream/consumers";
import { listen } from "@warden/test-kit/backends";
import { onTestFinished } from "vitest";
import { Gateway } from "../src/index.ts";

export const KEY = {
  placeholder: "placeholder",
  headers: ["x-api-key", "authorization"],
  source: { kind: "fixed", value: "dummy-real" },
};

/** A gateway on loopback. `seen` has what it has told its owner. */
export async function startGateway(plan = {}, hooks = {}) {
  const seen = { counted: [], refused: [] };
  const port = await listen(net.createServer({ allowHalfOpen: true }, (socket) => gateway.accept(socket)));
  const origin = `http://127.0.0.1:${port}`;
  const gateway = new Gateway(
    { routes: [], hosts: null, outbound: {}, prices: {}, ...plan },
    {
      whyStopped: () => null,
      isCapped: () => true,
      count: (reply) => seen.counted.push(reply),
      review: async (refusal) => seen.refused.push(refusal) < 0,
      ...hooks,
    },
    origin,
  );
  onTestFinished(() => gateway.close());
  return { gateway, origin, port, ...seen };
}

export const routeTo = (upstream, more = {}) => ({
  id: "route",
  upstream,
  keys: [KEY],
  isOwn: true,
  ...more,
});

export async function serve(handler) {
  const server = http.createServer(handler);
  const port = await listen(server);
  return { server, port, url: `http://127.0.0.1:${port}` };
}

/** Unlike `fetch`, it decodes nothing and sends the path as it is. */
export async function send(port, path, { body, ...options } = {}) {
  const request = http.request({
    host: "127.0.0.1",
    port,
    path,
    method: body ? "POST" : "GET",
    agent: false,
    ...options,
  });
  const [reply] = await once(request.end(body), "response");
  const bytes = await buffer(reply);
  return { status: reply.statusCode, headers: reply.headers, bytes, text: bytes.toString() };
}

export async function tunnel(port, target) {
  const request = http.request({ host: "127.0.0.1", port, method: "CONNECT", path: target, agent: false });
  const [{ statusCode }, socket] = await once(request.end(), "connect");
  return { status: statusCode, socket };
}
