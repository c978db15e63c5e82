import type http from "node:http";
import { ENDPOINTS } from "@warden/protocol";

/** Answers a probe while the store is being verified, which takes seconds for a long history. False for any other request. */
export function answerProbe(
  verifying: string,
  { url = "" }: http.IncomingMessage,
  response: http.ServerResponse,
): boolean {
  const reply = (status: number, body: object): boolean => {
    response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(body));
    return true;
  };
  const [path] = url.split("?");
  if (path === ENDPOINTS.liveness.path) return reply(200, { ok: true, verifying });
  if (path !== ENDPOINTS.readiness.path) return false;
  const error = `it is starting: ${verifying}`;
  return reply(503, { ready: false, error, code: "not_ready", next_step: "ask again in a few seconds" });
}
