import type { ClientRequest, IncomingMessage, RequestOptions } from "node:http";
import { connect } from "node:net";
import { assertSocketsArePrivate } from "@warden/base/data-dir";
import { ENDPOINTS } from "@warden/protocol";
import type { Target } from "./target.ts";
import type { Incoming, Outgoing, Transport } from "./transport.ts";
import { connectionError, silenceError } from "./unreachable.ts";

const PATIENCE_MS = 5000;

/** A reply may take as long as it needs, but only while the daemon still answers other requests. */
export function nodeTransport(target: Target, patienceMs = PATIENCE_MS): Transport {
  return (outgoing) =>
    new Promise<Incoming>((resolve, reject) => {
      const request = send(target, outgoing);
      let timer = setTimeout(checkPulse, patienceMs);
      let pulse: ClientRequest | undefined;

      function checkPulse(): void {
        timer = setTimeout(() => request.destroy(silenceError()), patienceMs);
        pulse = send(target, { ...outgoing, method: "GET", path: ENDPOINTS.liveness.path, body: undefined });
        pulse.on("error", () => {});
        pulse.on("response", (response) => {
          response.resume();
          clearTimeout(timer);
          timer = setTimeout(checkPulse, patienceMs);
        });
      }

      function stopChecking(): void {
        clearTimeout(timer);
        pulse?.destroy();
      }

      request.on("error", (error) => {
        stopChecking();
        reject(connectionError(target, outgoing.method, error));
      });
      request.on("response", (response) => {
        stopChecking();
        resolve({
          status: response.statusCode ?? 0,
          header: (name) => response.headers[name]?.toString(),
          body: bodyOf(target, outgoing, response),
        });
      });
    });
}

function send(target: Target, { method, path, headers, body, signal }: Outgoing): ClientRequest {
  const options: RequestOptions = { method, path, headers, signal };
  const isSecure = target.kind === "url" && target.url.protocol === "https:";
  // Importing node:http touches all its exports, which on newer Nodes loads a whole second HTTP client.
  const { request } = isSecure
    ? process.getBuiltinModule("node:https")
    : process.getBuiltinModule("node:http");
  if (target.kind === "socket") {
    assertSocketsArePrivate(target.dataDir);
    // An agent would work out a TLS server name, and that takes a tenth of a short command's time.
    return request({ ...options, createConnection: () => connect(target.dataDir.daemonSocket) }).end(body);
  }
  const { url, token, socketPath } = target;
  const authorized = token ? { ...headers, authorization: `Bearer ${token}` } : headers;
  return request(url, {
    ...options,
    agent: false,
    socketPath,
    path: url.pathname.replace(/\/$/, "") + path,
    headers: authorized,
  }).end(body);
}

async function* bodyOf(
  target: Target,
  { method }: Outgoing,
  response: IncomingMessage,
): AsyncGenerator<Uint8Array> {
  try {
    yield* response;
  } catch (error) {
    throw connectionError(target, method, error);
  }
}
