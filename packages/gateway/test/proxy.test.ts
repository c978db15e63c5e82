import { randomBytes } from "node:crypto";
import { once } from "node:events";
import net from "node:net";
import { buffer, text } from "node:stream/consumers";
import { formatHostRule, parseHostRule } from "@warden/base";
import { until } from "@warden/test-kit";
import { listen, startProxy } from "@warden/test-kit/backends";
import { anyText, holds } from "@warden/test-kit/fuzz";
import fc from "fast-check";
import { expect, test } from "vitest";
import { isPublicAddress } from "../src/proxy/addresses.ts";
import { judgeHost } from "../src/proxy/judge-host.ts";
import { send, serve, startGateway, tunnel } from "./support.ts";

const rulesOf = ({ allowed = [], trusted = [], quiet = [] }) => ({
  allowed: allowed.map(parseHostRule),
  trusted: trusted.map(parseHostRule),
  quiet: quiet.map(parseHostRule),
});

test("only an address of the public internet is public, however it is written", () => {
  const ofIPv4 =
    "127.0.0.1 127.9.9.9 0.0.0.0 10.1.2.3 172.16.0.1 172.31.255.255 192.168.0.1 169.254.169.254 100.100.100.200 224.0.0.1 255.255.255.255";
  const ofIPv6 =
    ":: ::1 fe80::1 fd00:ec2::254 ff02::1 ::ffff:10.0.0.1 ::ffff:7f00:1 64:ff9b::a9fe:a9fe 2002:7f00:1::";
  for (const address of `${ofIPv4} ${ofIPv6}`.split(" "))
    expect(isPublicAddress(address, []), address).toBe(false);
  for (const address of ["172.32.0.1", "11.0.0.1", "2600::1", "64:ff9b::b00:1"])
    expect(isPublicAddress(address, []), address).toBe(true);
  expect(isPublicAddress("::ffff:11.0.0.1", ["11.0.0.1"])).toBe(false);
});

test("a name must be on the list before it is resolved, and must then lead to a public or allowed address", async () => {
  const names = {
    "a.example.test": ["11.0.0.1", "10.0.0.1"],
    "inner.example.test": ["10.0.0.1"],
    "db.example.test": ["10.0.0.2"],
  };
  const resolved = [];
  const resolve = async (name) =>
    resolved.push(name) && names[name].map((address) => ({ address, family: 4 }));
  const rules = rulesOf({
    allowed: ["*.Example.test", "10.0.0.2:5432", "one.test:443"],
    trusted: ["registry.test:443"],
    quiet: ["stats.test"],
  });
  async function judge(target) {
    const { refusal, addresses } = await judgeHost(rules, parseHostRule(target), {
      resolve,
      ownAddresses: [],
    });
    return refusal
      ? /--allow-host \S+/.exec(refusal.text) + (refusal.isQuiet ? ", quietly" : "")
      : (addresses?.map(({ address }) => address) ?? "as named");
  }

  const verdicts = {
    "a.example.test:443": ["11.0.0.1"],
    "inner.example.test:443": "--allow-host 10.0.0.1:443",
    "db.example.test:5432": ["10.0.0.2"],
    "db.example.test:22": "--allow-host 10.0.0.2:22",
    "10.0.0.2:5432": "as named",
    "registry.test:443": "as named",
    "registry.test:22": "--allow-host registry.test:22",
    "example.test:443": "--allow-host example.test",
    "notexample.test:443": "--allow-host notexample.test",
    "one.test:80": "--allow-host one.test",
    "stats.test:443": "--allow-host stats.test, quietly",
  };
  for (const [target, verdict] of Object.entries(verdicts))
    expect(await judge(target), target).toEqual(verdict);
  expect(new Set(resolved)).toEqual(new Set(Object.keys(names)));
});

test("each way to write a host gives one rule, which reads back as itself", () => {
  const written = ["0x7f.1:80", "2130706433", "[0:0::1]:8080", " Example.TEST. ", "*.bücher.test"];
  expect(written.map((each) => formatHostRule(parseHostRule(each)))).toEqual([
    "127.0.0.1:80",
    "127.0.0.1",
    "[::1]:8080",
    "example.test",
    "*.xn--bcher-kva.test",
  ]);
  for (const bad of [
    "",
    "*",
    "a.*.test",
    "*.10.0.0.1",
    "a.test:0",
    "a.test:70000",
    "https://a.test",
    "me@a.test",
    "a.test/x",
    "a,b",
  ])
    expect(parseHostRule(bad), bad).toBe(null);
  return holds(
    fc.property(
      fc.oneof(
        anyText,
        fc.domain(),
        fc.ipV4Extended(),
        fc.ipV6().map((address) => `[${address}]`),
      ),
      (each) => {
        const rule = parseHostRule(each);
        if (rule) expect(parseHostRule(formatHostRule(rule))).toEqual(rule);
      },
    ),
    1000,
  );
});

test("it passes on requests and tunnels to an allowed address, and to no name that leads there", async () => {
  const web = await serve((request, response) =>
    response.end(`${request.url} ${request.headers["proxy-authorization"]}`),
  );
  const other = await serve((_request, response) => response.end("reached"));
  const sent = randomBytes(4_000_000);
  // Most of its answer comes after the client's end.
  const echo = await listen(net.createServer({ allowHalfOpen: true }, (socket) => socket.pipe(socket)));
  const hosts = rulesOf({ allowed: [`127.0.0.1:${web.port}`, `127.0.0.1:${echo}`, "localhost"] });
  const { port, refused } = await startGateway({ hosts });

  expect((await send(port, `${web.url}/a?b`, { headers: { "proxy-authorization": "x" } })).text).toBe(
    "/a?b undefined",
  );
  const { socket } = await tunnel(port, `127.0.0.1:${echo}`);
  expect((await buffer(socket.end(sent))).equals(sent)).toBe(true);
  for (const target of [`127.0.0.1:${other.port}`, `localhost:${other.port}`]) {
    expect(await send(port, `http://${target}/`)).toMatchObject({
      status: 403,
      text: expect.stringContaining(`--allow-host 127.0.0.1:${other.port}`),
    });
    expect((await tunnel(port, target)).status).toBe(403);
  }
  expect(refused).toHaveLength(4);
  for (const target of ["*.example.test:443", "a b", ""]) {
    const client = net.connect(port, "127.0.0.1");
    client.write(`CONNECT ${target} HTTP/1.1\r\nhost: x\r\n\r\n`);
    expect(await text(client)).toMatch(/^HTTP\/1.1 400/);
  }
});

test("a connection waits for its review, which hears if the client gives up", async () => {
  const web = await serve((_request, response) => response.end("reached"));
  const reviews = [];
  const review = (refusal, gone) => new Promise((answer) => reviews.push({ refusal, gone, answer }));
  const { port } = await startGateway({ hosts: rulesOf({}) }, { review });

  for (const line of [`CONNECT 127.0.0.1:${web.port}`, `GET ${web.url}/`]) {
    const impatient = net.connect(port, "127.0.0.1");
    impatient.write(`${line} HTTP/1.1\r\nhost: x\r\n\r\n`);
    await until("it is reviewed", () => reviews.length > 0);
    impatient.destroy();
    await once(reviews.pop().gone, "abort");
  }
  const waiting = send(port, `${web.url}/`);
  await until("it is reviewed", () => reviews.length > 0);
  reviews.pop().answer(true);
  expect([(await waiting).text, (await send(port, `${web.url}/`)).text, reviews]).toEqual([
    "reached",
    "reached",
    [],
  ]);
});

test("an allowed host is reached through the user's own proxy, and a refused one never gets that far", async () => {
  const [web, other] = await Promise.all(
    [0, 1].map(() => serve((_request, response) => response.end("reached"))),
  );
  const proxy = await startProxy([web.port, other.port]);
  const { port } = await startGateway({
    hosts: rulesOf({ allowed: [`127.0.0.1:${web.port}`] }),
    outbound: { http_proxy: proxy.url, https_proxy: proxy.url },
  });
  expect((await send(port, `${web.url}/`)).text).toBe("reached");
  const { socket } = await tunnel(port, `127.0.0.1:${web.port}`);
  socket.write("GET / HTTP/1.0\r\n\r\n");
  expect(await text(socket)).toMatch(/reached$/);
  expect((await send(port, `${other.url}/`)).status).toBe(403);
  expect(proxy.asked).toEqual([`GET ${web.port}`, `CONNECT ${web.port}`]);
});
