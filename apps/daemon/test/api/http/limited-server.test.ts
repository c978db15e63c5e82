import { once } from "node:events";
import net from "node:net";
import { text } from "node:stream/consumers";
import { LIMITS } from "@warden/protocol";
import { until } from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";
import { createLimitedServer } from "../../../src/api/http/limited-server.ts";

const WHOLE = "GET / HTTP/1.1\r\nhost: x\r\nconnection: close\r\n\r\n";

async function serve(limits) {
  const served = [];
  const handler = (request, response) =>
    request.resume().on("end", () => response.end(`served ${served.push(request.url)}`));
  const server = createLimitedServer(handler, { ...LIMITS, ...limits });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close().closeAllConnections());
  async function send(bytes) {
    const socket = net.connect(server.address().port, "127.0.0.1");
    socket.write(bytes);
    await once(server, "connection");
    return socket;
  }
  return { send, served };
}

test("a connection past the limit is told so, and is not served", async () => {
  const { send, served } = await serve({ connections: 2 });
  const [first] = [await send(""), await send("")];
  expect(await text(await send(WHOLE))).toMatch(/^HTTP\/1.1 429 .*its limit of 2 connections.*next_step/s);
  expect(served).toEqual([]);
  first.destroy();
  await until("one is served", async () => (await text(await send(WHOLE))).endsWith("served 1"));
});

test.each([
  ["headers", "GET / HTTP/1.1\r\n"],
  ["body", "POST / HTTP/1.1\r\nhost: x\r\ncontent-length: 9\r\n\r\n{"],
])("a request is given up on if the rest of its %s never comes", async (_, start) => {
  const { send, served } = await serve({ headerMs: 50, requestMs: 100 });
  expect(await text(await send(start))).toMatch(
    /^HTTP\/1.1 408 .*within 100ms, and its headers within 50ms/s,
  );
  expect(served).toEqual([]);
});
