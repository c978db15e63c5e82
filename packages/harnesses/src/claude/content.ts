import { asFields, asList, asOutput, asText, type Fields } from "../common/fields.ts";
import type { HarnessEvent, Image } from "../harness.ts";
import { toolCall } from "./tool-calls.ts";

/** What an `assistant` or `user` line holds. */
export function contentEvents(line: Fields): HarnessEvent[] {
  const delegated = asText(line.parent_tool_use_id) !== null;
  return asList(asFields(line.message).content)
    .map(asFields)
    .flatMap((block): HarnessEvent[] => {
      if (block.type === "tool_use") {
        return [{ kind: "tool_call", call: toolCall(block.id, block.name, block.input), delegated }];
      }
      if (block.type === "tool_result") {
        const result = { id: asText(block.tool_use_id) ?? "", output: asOutput(block.content) };
        return [{ kind: "tool_result", ...result, isError: block.is_error === true, delegated }];
      }
      const text = asText(block.text);
      if (line.type !== "assistant" || text === null) return [];
      // A failed request comes dressed as a reply of the model.
      return [line.error ? { kind: "error", text } : { kind: "text", text, delegated }];
    });
}

export function userContent(text: string, images: Image[]): string | Fields[] {
  if (images.length === 0) return text;
  const blocks = images.map(({ mimeType, base64 }) => ({
    type: "image",
    source: { type: "base64", media_type: mimeType, data: base64 },
  }));
  return [...blocks, { type: "text", text }];
}
