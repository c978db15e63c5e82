import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import net from "node:net";
import path from "node:path";
import tls from "node:tls";
import { onTestFinished } from "vitest";
import { scratchDir } from "../scratch.ts";

/** Only the proxy knows this name, which it takes for loopback. */
export const BEHIND_PROXY = "behind-proxy.test";

/** An HTTP proxy with a login, which reaches only the given ports of loopback. `asked` lists what it let through. */
export async function startProxy(ports: number[]) {
  const login = "me:dummy-proxy-password";
  const asked: string[] = [];
  function admit(request: http.IncomingMessage, { hostname, port }: URL): boolean {
    const isKnown = request.headers["proxy-authorization"] === `Basic ${btoa(login)}`;
    if (!isKnown || !["127.0.0.1", BEHIND_PROXY].includes(hostname) || !ports.includes(Number(port)))
      return false;
    asked.push(`${request.method} ${port}`);
    return true;
  }
  const server = http.createServer((request, response) => {
    const { url, method, headers } = request;
    if (!admit(request, new URL(url))) return void response.writeHead(407).end();
    const onward = http.request(url, { method, headers, hostname: "127.0.0.1" }, (reply) =>
      reply.pipe(response.writeHead(reply.statusCode, reply.headers)),
    );
    request.pipe(onward).on("error", () => response.destroy());
  });
  server.on("connect", (request, socket) => {
    const target = new URL(`http://${request.url}`);
    if (!admit(request, target)) return void socket.end("HTTP/1.1 407 Proxy Authentication Required\r\n\r\n");
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    join(socket, Number(target.port));
  });
  return { url: `http://${login}@127.0.0.1:${await listen(server)}`, asked };
}

/** Puts TLS in front of a port of loopback. No machine trusts its certificate unless it is given `caFile`. */
export async function startTlsFront(port: number) {
  const dir = scratchDir();
  const [keyFile, caFile] = [path.join(dir, "key.pem"), path.join(dir, "ca.pem")];
  const key = ["-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes", "-keyout", keyFile];
  const names = ["-subj", `/CN=test-${port}`, "-addext", `subjectAltName=IP:127.0.0.1,DNS:${BEHIND_PROXY}`];
  execFileSync("openssl", ["req", "-x509", ...key, ...names, "-out", caFile], { stdio: "pipe" });
  const identity = { key: fs.readFileSync(keyFile), cert: fs.readFileSync(caFile) };
  const front = await listen(tls.createServer(identity, (socket) => join(socket, port)));
  return { url: `https://127.0.0.1:${front}`, port: front, caFile };
}

/** Listens on loopback until the test ends, and gives the port. */
export async function listen(server: net.Server): Promise<number> {
  const sockets = new Set<net.Socket>();
  server.on("connection", (socket) => sockets.add(socket.on("error", () => {})));
  onTestFinished(() => {
    server.close();
    for (const socket of sockets) socket.destroy();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

function join(near: net.Socket, port: number): void {
  const far = net.connect(port, "127.0.0.1");
  near.pipe(far).pipe(near);
  near.on("error", () => {}).on("close", () => far.destroy());
  far.on("error", () => near.destroy());
}
