import type { Reply } from "./scripts.ts";
import { deltasOf, sendJson } from "./wire.ts";

// This API counts cached tokens as part of the input.
const USAGE = {
  promptTokenCount: 1200,
  cachedContentTokenCount: 200,
  candidatesTokenCount: 40,
  thoughtsTokenCount: 10,
  totalTokenCount: 1250,
};

/** The price of one reply from gemini-2.5-pro. */
export const GEMINI_REPLY_USD = 0.001775;

export const GEMINI_ROUTE =
  /^POST \/v1beta\/models\/([^:]+):(generateContent|streamGenerateContent|countTokens)$/;

/** Its request in the shape of the Messages API's. */
export function asMessages({ contents, tools = [], ...rest }, model: string) {
  const blockOf = (part) =>
    part.functionResponse ? { ...part, type: "tool_result" } : { type: "text", text: "", ...part };
  const messages = contents.map(({ role, parts }) => ({ role, content: parts.map(blockOf) }));
  return { ...rest, model, messages, tools: tools.flatMap((each) => each.functionDeclarations ?? []) };
}

export async function sendContent(response, modelVersion: string, isStreamed: boolean, reply: Reply) {
  const call =
    reply.shell === undefined ? reply.tool : { name: "run_shell_command", input: { command: reply.shell } };
  const texts = deltasOf(reply.text, isStreamed ? reply.deltaLength : undefined).map((text) => ({ text }));
  const calls = call ? [{ functionCall: { name: call.name, args: call.input } }] : [];
  const chunkOf = (parts, ending = {}) => ({
    candidates: [{ content: { role: "model", parts }, index: 0, ...ending }],
    modelVersion,
  });
  const lastOf = (parts) => ({ ...chunkOf(parts, { finishReason: "STOP" }), usageMetadata: USAGE });
  if (isStreamed) response.writeHead(200, { "content-type": "text/event-stream" }).flushHeaders();
  await reply.heldUntil;
  if (!isStreamed) return sendJson(response, 200, lastOf([...texts, ...calls]));
  const chunks = [...texts.slice(0, -1).map((part) => chunkOf([part])), lastOf([texts.at(-1), ...calls])];
  for (const chunk of chunks) response.write(`data: ${JSON.stringify(chunk)}\r\n\r\n`);
  response.end();
}
