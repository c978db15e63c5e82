import type { Reply } from "./scripts.ts";
import { deltasOf, newId, openEventStream, sendJson } from "./wire.ts";

export const USAGE = {
  input_tokens: 1000,
  cache_read_input_tokens: 200,
  cache_creation_input_tokens: 100,
  output_tokens: 50,
};

/** The price of one reply from Claude Sonnet 4.5 or 4.6. Every reply has the same usage. */
export const REPLY_USD = 0.004185;

export async function sendMessage(response, { model, stream, tools = [] }, reply: Reply) {
  const name =
    ["bash", "run_shell_command"].find((each) => tools.some((tool) => tool.name === each)) ?? "Bash";
  const call = reply.shell === undefined ? reply.tool : { name, input: { command: reply.shell } };
  const text = { type: "text", text: reply.text };
  const message = {
    id: newId("msg"),
    type: "message",
    role: "assistant",
    model,
    content: call ? [text, { type: "tool_use", id: newId("toolu"), ...call }] : [text],
    stop_reason: call ? "tool_use" : "end_turn",
    stop_sequence: null,
    usage: USAGE,
  };
  if (stream) return streamMessage(response, message, reply);
  await reply.heldUntil;
  sendJson(response, 200, message);
}

async function streamMessage(response, message, { heldUntil, deltaLength }: Reply) {
  const send = openEventStream(response);
  // As with the real API, the true count of output tokens comes only in message_delta.
  const usage = { ...USAGE, output_tokens: 1 };
  send("message_start", { message: { ...message, content: [], stop_reason: null, usage } });
  await heldUntil;
  for (const [index, block] of message.content.entries()) {
    const { empty, deltas } = splitBlock(block, deltaLength);
    send("content_block_start", { index, content_block: empty });
    for (const delta of deltas) send("content_block_delta", { index, delta });
    send("content_block_stop", { index });
  }
  send("message_delta", {
    delta: { stop_reason: message.stop_reason, stop_sequence: null },
    usage: { output_tokens: USAGE.output_tokens },
  });
  send("message_stop");
  response.end();
}

function splitBlock(block, deltaLength) {
  if (block.type === "text") {
    const deltas = deltasOf(block.text, deltaLength).map((text) => ({ type: "text_delta", text }));
    return { empty: { ...block, text: "" }, deltas };
  }
  const delta = { type: "input_json_delta", partial_json: JSON.stringify(block.input) };
  return { empty: { ...block, input: {} }, deltas: [delta] };
}
