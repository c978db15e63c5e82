import type { Reply } from "./scripts.ts";
import { deltasOf, newId, openEventStream } from "./wire.ts";

// This API counts cached tokens as part of the input.
const USAGE = {
  input_tokens: 1200,
  input_tokens_details: { cached_tokens: 200 },
  output_tokens: 50,
  output_tokens_details: { reasoning_tokens: 0 },
  total_tokens: 1250,
};

/** The price of one reply from gpt-5.4. */
export const OPENAI_REPLY_USD = 0.0033;

export function sendResponse(response, body, reply: Reply) {
  return sendResponseEvents(openEventStream(response), body, reply).then(() => response.end());
}

export async function sendResponseEvents(send, body, reply: Reply) {
  const id = newId("resp");
  const message = { type: "message", id: newId("msg"), role: "assistant", content: [] };
  send("response.created", { response: { id } });
  await reply.heldUntil;
  send("response.output_item.added", { output_index: 0, item: message });
  const place = { item_id: message.id, output_index: 0, content_index: 0 };
  for (const delta of deltasOf(reply.text, reply.deltaLength))
    send("response.output_text.delta", { ...place, delta });
  const content = [{ type: "output_text", text: reply.text }];
  send("response.output_item.done", { output_index: 0, item: { ...message, content } });
  const call = reply.shell === undefined ? reply.tool : shellCall(reply);
  if (call) {
    const { name, input } = call;
    const namespace = toolsOf(body).find((tool) => tool.name === name)?.namespace;
    const item = { type: "function_call", id: newId("fc"), call_id: newId("call"), name, namespace };
    send("response.output_item.done", {
      output_index: 1,
      item: { ...item, arguments: JSON.stringify(input) },
    });
  }
  send("response.completed", { response: { id, usage: USAGE } });
}

/** Codex groups its tools in namespaces, and may offer them among its input. */
export function toolsOf({ tools = [], input = [] }) {
  return [...tools, ...input.flatMap((item) => item.tools ?? [])].flatMap((tool) =>
    tool.type === "namespace" ? tool.tools.map(({ name }) => ({ name, namespace: tool.name })) : tool,
  );
}

function shellCall({ shell, escalate }: Reply) {
  const escalation = escalate ? { sandbox_permissions: "require_escalated", justification: "test" } : {};
  return { name: "exec_command", input: { cmd: shell, yield_time_ms: 30_000, ...escalation } };
}
