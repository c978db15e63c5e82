import { randomBytes } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import net from "node:net";
import { buffer } from "node:stream/consumers";
import zlib from "node:zlib";
import { until } from "@warden/test-kit";
import { listen, startProxy, startTlsFront } from "@warden/test-kit/backends";
import { expect, onTestFinished, test } from "vitest";
import { WebSocket, WebSocketServer } from "ws";
import { APIS, replyOf } from "./meter/replies.ts";
import { routeTo, send, serve, startGateway } from "./support.ts";

const COUNTS = { input: 1000, output: 50, cached: 200 };
const REPLY = replyOf("messages", { counts: COUNTS });
const ASKING = { body: "{}", headers: { "x-api-key": "placeholder" } };

test("both bodies pass unchanged, with the key only where its placeholder stood alone", async () => {
  const [sent, answer] = [randomBytes(300_000), zlib.gzipSync(REPLY.body)];
  const got = [];
  const { url } = await serve(async (request, response) => {
    got.push({ url: request.url, headers: request.headers, isWhole: sent.equals(await buffer(request)) });
    response
      .writeHead(200, { "content-type": REPLY.type, "content-encoding": "gzip", "request-id": "r1" })
      .end(answer);
  });
  const { port, counted } = await startGateway({
    routes: [routeTo(`${url}/base/?version=1`, { sessionHeader: "x-session" })],
  });
  const headers = {
    authorization: "Bearer placeholder",
    "x-api-key": "placeholder too",
    "anthropic-beta": "placeholder",
    "x-session": "s1",
  };
  const reply = await send(port, "/route/v1/messages?beta=true", {
    body: sent,
    headers: { ...headers, "accept-encoding": "gzip, zstd, br" },
  });

  expect(reply.bytes.equals(answer)).toBe(true);
  expect(reply.headers).toMatchObject({ "request-id": "r1", "content-encoding": "gzip" });
  expect(got).toMatchObject([
    {
      url: "/base/v1/messages?version=1&beta=true",
      isWhole: true,
      headers: { ...headers, authorization: "Bearer dummy-real", "accept-encoding": "gzip, br" },
    },
  ]);
  await until("it is counted", () => counted.length > 0);
  expect(counted).toEqual([
    {
      usd: expect.closeTo(APIS.messages.usd(COUNTS), 9),
      model: APIS.messages.model,
      isOwn: true,
      session: "s1",
      isEstimate: false,
    },
  ]);
});

test("an event arrives before the next is made, and either side's break reaches the other", async () => {
  const open = [];
  const first = REPLY.body.subarray(0, REPLY.body.indexOf("\n\n") + 2);
  const { url } = await serve((_request, response) => {
    open.push(response);
    response.writeHead(200, { "content-type": REPLY.type }).write(first);
  });
  const { origin, counted } = await startGateway({ routes: [routeTo(url)] });
  async function begin() {
    const [reply] = await once(
      http.request(`${origin}/route/v1/messages`, { method: "POST", agent: false }).end("{}"),
      "response",
    );
    expect(await once(reply, "data")).toEqual([first]);
    return reply;
  }

  (await begin()).destroy();
  await once(open[0], "close");
  const broken = await begin();
  open[1].destroy();
  await expect(once(broken, "end")).rejects.toThrow("aborted");
  // The provider has read the input, and bills it.
  await until("both are counted", () => counted.length === 2);
  for (const { usd } of counted) expect(usd).toBeCloseTo(APIS.messages.usd({ ...COUNTS, output: 1 }), 9);
});

test("a provider's error comes through as it is and costs nothing, and one that is down is named", async () => {
  const { url, server } = await serve((_request, response) =>
    response.writeHead(429, { "retry-after": "7" }).end("slow down"),
  );
  const { port, counted, gateway } = await startGateway({ routes: [routeTo(url)] });
  expect(await send(port, "/route/v1/messages", ASKING)).toMatchObject({
    status: 429,
    text: "slow down",
    headers: { "retry-after": "7" },
  });
  server.close().closeAllConnections();
  await until("it is down", async () =>
    /ECONNREFUSED/.test((await send(port, "/route/v1/messages", ASKING)).text),
  );
  await gateway.close();
  expect(counted).toEqual([]);
});

test("nothing goes on past the cap, outside the route's paths, or where its cost could not be told", async () => {
  const reached = [];
  const { url } = await serve((request, response) =>
    response.end(reached.push(request.url) && '{"input_tokens":9}'),
  );
  let stopped = null;
  const { port, counted } = await startGateway(
    { routes: [routeTo(url, { paths: ["/v1/"] })] },
    { whyStopped: () => stopped },
  );
  const statusOf = async (path, options) => (await send(port, path, { ...ASKING, ...options })).status;

  for (const path of ["/route/keys", "/route/v1/../keys", "/route/v1/%2e%2e/keys", "/route/v1/..%2fkeys"])
    expect(await statusOf(path), path).toBe(403);
  expect(await statusOf("/other/v1/messages")).toBe(404);
  expect(await statusOf("/route/v1/messages", { method: "TRACE", body: undefined })).toBe(403);
  expect(await statusOf("/route/v1/messages/batches")).toBe(402);
  expect(await statusOf(`${url}/v1/messages`)).toBe(403);
  expect(await statusOf("/route/v1/messages/count_tokens")).toBe(200);
  stopped = "its cap is $1";
  expect(await send(port, "/route/v1/messages", ASKING)).toMatchObject({
    status: 402,
    text: expect.stringContaining(stopped),
  });
  expect([reached, counted]).toEqual([["/v1/messages/count_tokens"], []]);
});

test("the provider is reached through the user's proxy, and with their certificate authority alone", async () => {
  const plain = await serve((request, response) => response.end(request.headers["x-api-key"]));
  const secure = await startTlsFront(plain.port);
  const proxy = await startProxy([plain.port, secure.port]);
  const ask = async (upstream, outbound) =>
    (
      await send(
        (
          await startGateway({ routes: [routeTo(upstream)], outbound })
        ).port,
        "/route/models",
        ASKING,
      )
    ).text;

  expect(await ask(secure.url, {})).toContain("self-signed certificate");
  expect(await ask(secure.url, { HTTPS_PROXY: proxy.url, NODE_EXTRA_CA_CERTS: secure.caFile })).toBe(
    "dummy-real",
  );
  expect(await ask(plain.url, { http_proxy: proxy.url })).toBe("dummy-real");
  expect(await ask(plain.url, { http_proxy: proxy.url, no_proxy: "example.invalid, 127.0.0.0/8" })).toBe(
    "dummy-real",
  );
  expect(proxy.asked).toEqual([`CONNECT ${secure.port}`, `POST ${plain.port}`]);
  const refused = await ask(secure.url, { https_proxy: proxy.url.replace("password", "wrong") });
  expect(refused).toContain("your proxy answered 407");
  expect(refused).not.toContain("wrong");
});

test("a SOCKS proxy carries both kinds of request, and a user who checks no certificate is obeyed", async () => {
  const plain = await serve((request, response) => response.end(request.headers["x-api-key"]));
  const secure = await startTlsFront(plain.port);
  const asked = [];
  const proxy = net.createServer(async (near) => {
    await once(near, "data");
    near.write(Buffer.of(5, 0));
    const [request] = await once(near, "data");
    asked.push(request.readUInt16BE(request.length - 2));
    near.write(Buffer.of(5, 0, 0, 1, 0, 0, 0, 0, 0, 0));
    near.pipe(net.connect(asked.at(-1), "127.0.0.1").on("error", () => {})).pipe(near);
  });
  const outbound = {
    http_proxy: `socks5h://127.0.0.1:${await listen(proxy)}`,
    NODE_TLS_REJECT_UNAUTHORIZED: "0",
  };
  for (const { url } of [plain, secure]) {
    const { port } = await startGateway({ routes: [routeTo(url)], outbound });
    expect((await send(port, "/route/models", ASKING)).text).toBe("dummy-real");
  }
  expect(asked).toEqual([plain.port, secure.port]);
});

test("each response on a WebSocket is counted, and the socket closes at the first request past the cap", async () => {
  const { responses } = APIS;
  const { url, server } = await serve();
  const heard = [];
  new WebSocketServer({ server, perMessageDeflate: true }).on("connection", (socket, { headers }) =>
    socket.on("message", (data) => {
      heard.push([headers.authorization, JSON.parse(data).input.length]);
      for (const event of responses.events("", "Done.", responses.usage(COUNTS)))
        socket.send(JSON.stringify(event));
    }),
  );
  const { origin, counted } = await startGateway(
    { routes: [routeTo(url)] },
    { whyStopped: () => (counted.length < 2 ? null : "spent") },
  );
  const connect = () =>
    new WebSocket(`${origin}/route/v1/responses`, { headers: { authorization: "Bearer placeholder" } });
  const socket = connect();
  onTestFinished(() => socket.terminate());
  const ask = (input) =>
    socket.send(JSON.stringify({ type: "response.create", model: responses.model, input }));
  socket.on("open", () => ask("x".repeat(200_000)));
  socket.on("message", (data) => JSON.parse(data).type === "response.completed" && ask("x"));

  await once(socket, "close");
  expect(heard).toEqual([200_000, 1].map((length) => ["Bearer dummy-real", length]));
  expect(counted.map(({ usd }) => usd)).toEqual([0, 1].map(() => expect.closeTo(responses.usd(COUNTS), 9)));
  await expect(once(connect(), "open")).rejects.toThrow("402");
});

test("an idle connection is closed before the provider would close it, and a slow reply is waited for", async () => {
  const ended = [];
  const { server, url } = await serve((request, response) => {
    request.socket.once("end", () => ended.push(request.url));
    const reply = () => response.writeHead(200, { "keep-alive": "timeout=2" }).end();
    if (request.url === "/slow") setTimeout(reply, 1500);
    else reply();
  });
  server.keepAliveTimeout = 0;
  const { port } = await startGateway({ routes: [routeTo(url)] });
  expect((await send(port, "/route/quick")).status).toBe(200);
  expect((await send(port, "/route/slow")).status).toBe(200);
  await until("the gateway has closed it", () => ended.includes("/slow"));
});
