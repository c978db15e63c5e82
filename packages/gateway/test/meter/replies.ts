// Replies in the shapes that the providers document, and what each costs at their list prices.

const stream = (events, lineEnd) =>
  events
    .map(
      (event) =>
        `${event.type ? `event: ${event.type}${lineEnd}` : ""}data: ${typeof event === "string" ? event : JSON.stringify(event)}${lineEnd}${lineEnd}`,
    )
    .join(`: keep-alive${lineEnd}`);

export const APIS = {
  messages: {
    path: "/v1/messages",
    model: "claude-sonnet-4-6",
    usd: ({ input, output, cached }) => (3 * input + 15 * output + 0.3 * cached) / 1e6,
    usage: ({ input, output, cached }) => ({
      input_tokens: input,
      output_tokens: output,
      cache_read_input_tokens: cached,
    }),
    whole: (model, text, usage) => ({ type: "message", model, content: [{ type: "text", text }], usage }),
    events: (model, text, usage) => [
      { type: "message_start", message: { model, usage: { ...usage, output_tokens: 1 } } },
      { type: "content_block_delta", delta: { type: "text_delta", text } },
      {
        type: "message_delta",
        delta: { stop_reason: "end_turn" },
        usage: { input_tokens: null, output_tokens: usage.output_tokens },
      },
      { type: "message_stop" },
    ],
  },
  responses: {
    path: "/v1/responses",
    model: "gpt-5.2",
    usd: ({ input, output, cached }) => (1.75 * input + 14 * output + 0.175 * cached) / 1e6,
    usage: ({ input, output, cached }) => ({
      input_tokens: input + cached,
      input_tokens_details: { cached_tokens: cached },
      output_tokens: output,
    }),
    whole: (model, text, usage) => ({ object: "response", model, output: [{ text }], usage }),
    events: (model, text, usage) => [
      { type: "response.created", response: { model, usage: null } },
      { type: "response.output_text.delta", delta: text },
      { type: "response.completed", response: { model, usage } },
    ],
  },
  chat: {
    path: "/v1/chat/completions",
    model: "gpt-5-mini-2025-08-07",
    usd: ({ input, output, cached }) => (0.25 * input + 2 * output + 0.025 * cached) / 1e6,
    usage: ({ input, output, cached }) => ({
      prompt_tokens: input + cached,
      prompt_tokens_details: { cached_tokens: cached },
      completion_tokens: output,
    }),
    whole: (model, text, usage) => ({
      object: "chat.completion",
      model,
      choices: [{ message: { content: text } }],
      usage,
    }),
    events: (model, text, usage) => [
      { model, choices: [{ delta: { role: "assistant", content: text } }], usage: null },
      { model, choices: [], usage },
      "[DONE]",
    ],
  },
  gemini: {
    path: "/v1beta/models/gemini-2.5-flash:streamGenerateContent",
    model: "gemini-2.5-flash",
    usd: ({ input, output, cached }) => (0.3 * input + 2.5 * output + 0.03 * cached) / 1e6,
    usage: ({ input, output, cached }) => ({
      promptTokenCount: input + cached,
      cachedContentTokenCount: cached,
      candidatesTokenCount: 1,
      thoughtsTokenCount: output - 1,
    }),
    whole: (...parts) => APIS.gemini.events(...parts),
    events: (modelVersion, text, usageMetadata) => [
      {
        modelVersion,
        candidates: [{ content: { role: "model", parts: [{ text }] } }],
        usageMetadata: { promptTokenCount: usageMetadata.promptTokenCount },
      },
      { modelVersion, candidates: [{ finishReason: "STOP" }], usageMetadata },
    ],
  },
};

export function replyOf(
  name,
  { counts, text = "Done.", isStreamed = true, lineEnd = "\n", model = APIS[name].model, usage = {} },
) {
  const api = APIS[name];
  const parts = [model, text, { ...api.usage(counts), ...usage }];
  const body = isStreamed
    ? stream(api.events(...parts), lineEnd)
    : JSON.stringify(api.whole(...parts), null, 1);
  return { body: Buffer.from(body), type: isStreamed ? "text/event-stream" : "application/json" };
}
