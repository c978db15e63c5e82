import { randomUUID } from "node:crypto";

export function sendError(response, status, type, message, more = {}) {
  sendJson(response, status, { type: "error", error: { type, message, ...more } });
}

export function sendJson(response, status, value) {
  response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify(value));
}

/** Returns the function that sends one event. */
export function openEventStream(response) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  return (type, fields = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
}

// Unique across servers: a resumed transcript holds the ids of an earlier one.
export function newId(prefix) {
  return `${prefix}_${randomUUID().replaceAll("-", "")}`;
}

export function deltasOf(text: string, length?: number): string[] {
  return (length && text.match(new RegExp(`.{1,${length}}`, "gs"))) || [text];
}
