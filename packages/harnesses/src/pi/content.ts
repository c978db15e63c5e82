import { asFields, asList, asOutput, asText, type Fields } from "../common/fields.ts";
import type { HarnessEvent, Image } from "../harness.ts";

/** What a finished message of the model or of a tool holds. */
export function contentEvents(message: Fields): HarnessEvent[] {
  if (message.role === "toolResult") {
    const result = { id: asText(message.toolCallId) ?? "", output: asOutput(message.content) };
    return [{ kind: "tool_result", ...result, isError: message.isError === true, delegated: false }];
  }
  // The calls of a reply that broke off are never run.
  const blocks = message.role === "assistant" && !isFailure(message) ? asList(message.content) : [];
  return blocks.map(asFields).flatMap((block): HarnessEvent[] => {
    const text = asText(block.text);
    if (block.type === "text" && text !== null) return [{ kind: "text", text, delegated: false }];
    if (block.type !== "toolCall") return [];
    const input = block.arguments ?? null;
    const { command, path, pattern } = asFields(input);
    const summary = asText(command) ?? asText(pattern) ?? asText(path) ?? JSON.stringify(input);
    const call = { id: asText(block.id) ?? "", tool: asText(block.name) ?? "unknown", input, text: summary };
    return [{ kind: "tool_call", call, delegated: false }];
  });
}

function isFailure({ stopReason }: Fields): boolean {
  return stopReason === "error" || stopReason === "aborted";
}

/** What the last reply of a turn leaves to tell, and its error if it failed. */
export function closingOf(reply: Fields): { events: HarnessEvent[]; error: string | null } {
  const error = isFailure(reply) ? asText(reply.errorMessage) : null;
  const words = contentEvents(reply).flatMap((event) => (event.kind === "text" ? event.text : []));
  const events: HarnessEvent[] = error === null ? [] : [{ kind: "error", text: error }];
  if (words.length > 0) events.push({ kind: "summary", text: words.join("\n") });
  return { events, error };
}

export function imageContent(images: Image[]): Fields[] {
  return images.map(({ mimeType, base64 }) => ({ type: "image", data: base64, mimeType }));
}
