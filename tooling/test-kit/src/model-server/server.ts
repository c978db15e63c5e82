import { once } from "node:events";
import http from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { sendMessage, USAGE } from "./anthropic.ts";
import { billFor } from "./bill.ts";
import { type ModelRequest, readConversation } from "./conversation.ts";
import { asMessages, GEMINI_ROUTE, sendContent } from "./gemini.ts";
import { sendResponse } from "./openai.ts";
import { SCRIPTS, type Scripts, type Step } from "./scripts.ts";
import { serveWebSockets } from "./web-socket.ts";
import { sendError, sendJson } from "./wire.ts";

const SENDERS = { "POST /v1/messages": sendMessage, "POST /v1/responses": sendResponse };
const FIXED = {
  "POST /v1/messages/count_tokens": { input_tokens: USAGE.input_tokens },
  // Codex asks this of a ChatGPT login before its first request.
  "GET /backend-api/wham/accounts/check": {
    accounts: [
      {
        id: "account",
        workspace_backend_origin: "https://chatgpt.invalid",
        account_routing_override: "NO_CONSTRAINT",
      },
    ],
  },
};

/**
 * Scripted Anthropic Messages, OpenAI Responses and Gemini APIs on loopback. The last `SCRIPT:name` in the user's text picks
 * the script, and `requests` grows by one entry for each request that asks for a reply. `aside` answers
 * a request that offers no tools, and a key that `accepts` does not is answered with 401. `host` is for the bridge of a
 * test bed's box.
 */
export async function startModelServer({
  host = "127.0.0.1",
  scripts = {},
  aside = (_asked: ModelRequest): Step => ({ text: "side" }),
  accepts = (_key?: string): boolean => true,
} = {}) {
  const all: Scripts = { ...SCRIPTS, ...scripts };
  const requests: ModelRequest[] = [];
  const answered: ModelRequest[] = [];
  function stepFor({ headers }: http.IncomingMessage, body): Step {
    const asked = {
      ...readConversation(body),
      headers,
      key: (headers["x-api-key"] ?? headers["x-goog-api-key"])?.toString() ?? headers.authorization,
    };
    requests.push(asked);
    if (!accepts(asked.key)) return { status: 401, errorType: "authentication_error" };
    if (!asked.isSideRequest && !Object.hasOwn(all, asked.script))
      return {
        status: 400,
        errorType: "invalid_request_error",
        error: { message: `no script is named ${asked.script}` },
      };
    const script = asked.isSideRequest ? [aside(asked)] : all[asked.script];
    const steps = typeof script === "function" ? script(asked) : script;
    const step = steps[Math.min(asked.step, steps.length - 1)];
    if ("text" in step) answered.push(asked);
    return step;
  }
  const server = http.createServer((request, response) => {
    // A harness killed mid-request must not take the test process down with it.
    answer(request, response, stepFor).catch(() => response.destroy());
  });
  // A provider keeps an idle connection for far longer than any pause in a test.
  server.keepAliveTimeout = 0;
  const closeSockets = serveWebSockets(server, stepFor);
  await once(server.listen(0, host), "listening");

  async function close() {
    const closed = new Promise((resolve) => server.close(resolve));
    server.closeAllConnections();
    closeSockets();
    await closed;
  }

  const url = `http://${host}:${(server.address() as AddressInfo).port}`;
  return { url, requests, billedUsd: () => billFor(answered), close };
}

async function answer(request, response, stepFor) {
  const route = `${request.method} ${request.url.split("?")[0]}`;
  if (FIXED[route]) return sendJson(response, 200, FIXED[route]);
  const [, model, method] = GEMINI_ROUTE.exec(route) ?? [];
  if (method === "countTokens") return sendJson(response, 200, { totalTokens: USAGE.input_tokens });
  const sendReply = model
    ? (to, _body, step) => sendContent(to, model, method !== "generateContent", step)
    : SENDERS[route];
  if (!sendReply) return sendError(response, 404, "not_found_error", `no route ${route}`);

  const body = model ? asMessages(await json(request), model) : await json(request);
  const step = stepFor(request, body);
  response.setHeaders(new Headers(step.headers));
  if ("text" in step) return sendReply(response, body, step);
  sendError(response, step.status, step.errorType, `mock ${step.status}`, {
    ...(model && { code: step.status }),
    ...step.error,
  });
}
