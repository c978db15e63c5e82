import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { sendMessage, USAGE } from "./anthropic.ts";
import { type ModelRequest, readConversation } from "./conversation.ts";
import { sendResponse } from "./openai.ts";
import { SCRIPTS, type Scripts } from "./scripts.ts";
import { sendError, sendJson } from "./wire.ts";

const SENDERS = { "POST /v1/messages": sendMessage, "POST /v1/responses": sendResponse };

/**
 * Scripted Anthropic Messages and OpenAI Responses APIs on loopback. The last `SCRIPT:name` in the user's text picks
 * the script, and `requests` grows by one entry for each request that asks for a reply. `aside` answers
 * a request that offers no tools. `host` is for the bridge of a test bed's box.
 */
export async function startModelServer({
  host = "127.0.0.1",
  scripts = {},
  aside = () => ({ text: "side" }),
} = {}) {
  const requests: ModelRequest[] = [];
  const server = http.createServer((request, response) => {
    // A harness killed mid-request must not take the test process down with it.
    answer(request, response, { ...SCRIPTS, ...scripts }, aside, requests).catch(() => response.destroy());
  });
  await once(server.listen(0, host), "listening");

  async function close() {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    await closed;
  }

  return { url: `http://${host}:${(server.address() as AddressInfo).port}`, requests, close };
}

async function answer(request, response, scripts: Scripts, aside, requests: ModelRequest[]) {
  const route = `${request.method} ${request.url.split("?")[0]}`;
  if (route === "POST /v1/messages/count_tokens") {
    return sendJson(response, 200, { input_tokens: USAGE.input_tokens });
  }
  const sendReply = SENDERS[route];
  if (!sendReply) return sendError(response, 404, "not_found_error", `no route ${route}`);

  const body = await json(request);
  const asked = readConversation(body);
  requests.push({ ...asked, key: request.headers["x-api-key"] ?? request.headers.authorization });
  if (!asked.isSideRequest && !Object.hasOwn(scripts, asked.script)) {
    return sendError(response, 400, "invalid_request_error", `no script is named ${asked.script}`);
  }
  const steps = asked.isSideRequest ? [aside(asked)] : scripts[asked.script];
  const step = steps[Math.min(asked.step, steps.length - 1)];
  if ("text" in step) return sendReply(response, body, step);
  response.setHeaders(new Headers(step.headers));
  sendError(response, step.status, step.errorType, `mock ${step.status}`, step.error);
}
