import type { Server } from "node:http";
import { WebSocketServer } from "ws";
import { sendResponseEvents } from "./openai.ts";
import { newId } from "./wire.ts";

/** The Responses API over a WebSocket, as Codex's built-in provider uses it. Returns the function that ends them all. */
export function serveWebSockets(server: Server, stepFor): () => void {
  const sockets = new WebSocketServer({ server });
  sockets.on("connection", (socket, request) => {
    const send = (type, fields) => socket.send(JSON.stringify({ type, ...fields }));
    let input = [];
    socket.on("error", () => {});
    socket.on("message", (data) => {
      const body = JSON.parse(String(data));
      // A later request has only what is new.
      input = [...(body.previous_response_id ? input : []), ...body.input];
      if (body.generate === false) return send("response.completed", { response: { id: newId("resp") } });
      const step = stepFor(request, { ...body, input });
      if ("text" in step) return sendResponseEvents(send, { ...body, input }, step);
      send("error", { status: step.status, error: { type: step.errorType, message: `mock ${step.status}` } });
    });
  });
  return () => {
    for (const socket of sockets.clients) socket.terminate();
  };
}
