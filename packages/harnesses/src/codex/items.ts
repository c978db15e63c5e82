import { asFields, asList, asOutput, asText, asTexts, type Fields } from "../common/fields.ts";
import type { HarnessEvent, ToolCall } from "../harness.ts";

/** Null for an item that is no tool's. */
export function toolCallOf(item: Fields): ToolCall | null {
  const call = (tool: string, input: unknown, text: unknown): ToolCall => ({
    id: asText(item.id) ?? "",
    tool,
    input,
    text: asText(text) ?? JSON.stringify(input),
  });
  switch (item.type) {
    case "commandExecution":
      return call("shell", { command: item.command }, withoutShell(asText(item.command) ?? ""));
    case "fileChange": {
      const paths = asList(item.changes).map((change) => asFields(change).path);
      return call("apply_patch", { changes: item.changes }, asTexts(paths).join(", "));
    }
    case "mcpToolCall":
    case "dynamicToolCall":
      return call(asTexts([item.server, item.tool]).join("."), item.arguments ?? null, null);
    case "collabAgentToolCall":
      return call(asText(item.tool) ?? "agent", { prompt: item.prompt }, item.prompt);
    case "webSearch":
      return call("web_search", { query: item.query }, item.query);
    case "sleep":
    case "imageGeneration":
      return call(item.type, {}, null);
    default:
      return null;
  }
}

export function completionEvents(item: Fields, delegated: boolean): HarnessEvent[] {
  const text = asText(item.text);
  if (item.type === "agentMessage" && text !== null) return [{ kind: "text", text, delegated }];
  const call = toolCallOf(item);
  if (!call) return [];
  const output =
    asText(item.aggregatedOutput) ??
    asText(asFields(item.error).message) ??
    asOutput(asFields(item.result).content);
  const isError = item.status === "failed" || item.status === "declined";
  return [{ kind: "tool_result", id: call.id, output, isError, delegated }];
}

/** The script of `/bin/bash -lc 'SCRIPT'`. Any other command, or one with more quoting, stays whole. */
export function withoutShell(command: string): string {
  const [, quoted, bare] = /^(?:\/usr)?\/bin\/(?:ba|z)?sh -l?c (?:'([^']*)'|([\w./-]+))$/.exec(command) ?? [];
  return quoted ?? bare ?? command;
}
