import { abridge, plainLine, plainText } from "@warden/base";
import { describeEvent } from "@warden/presentation";
import type { RunEvent } from "@warden/protocol";

export interface ToolEntry {
  kind: "tool";
  seq: number;
  tool: string;
  gist: string;
  input: unknown;
  result: { output: string; isError: boolean } | null;
  isDelegated: boolean;
}

export interface TextEntry {
  kind: "agent" | "operator" | "note" | "error";
  seq: number;
  text: string;
  /** Who said it, and what became of it. */
  byline?: string;
}

export type Entry = ToolEntry | TextEntry;

const UNTOLD = ["cost", "session", "send"];
const TELLING_INPUTS = ["command", "file_path", "path", "pattern", "url", "query", "description"];

/** A run's events as a conversation: each result with its call, and each receipt with its message. */
export function entriesOf(events: RunEvent[]): Entry[] {
  const entries: Entry[] = [];
  const calls = new Map<unknown, ToolEntry>();
  const messages = new Map<unknown, { entry: TextEntry; actor: string }>();

  for (const event of events) {
    const { seq, type, data } = event;
    const text = textOf(data.text);
    const call = type === "tool_result" && calls.get(data.id);
    const message = type === "receipt" && messages.get(data.message_id);
    if (call) {
      call.result = { output: textOf(data.output), isError: data.is_error === true };
    } else if (message) {
      message.entry.byline = `${message.actor} · ${textOf(data.receipt)}`;
    } else if (type === "tool_call") {
      const { input, subagent } = data;
      const entry: ToolEntry = {
        kind: "tool",
        seq,
        tool: textOf(data.tool),
        gist: gistOf(input),
        input,
        result: null,
        isDelegated: subagent === true,
      };
      calls.set(data.id, entry);
      entries.push(entry);
    } else if (type === "message" || type === "prompt") {
      const actor = textOf(data.actor ?? "in its terminal");
      const entry: TextEntry = { kind: "operator", seq, text, byline: actor };
      messages.set(data.id, { entry, actor });
      entries.push(entry);
    } else if (type === "text") {
      entries.push({ kind: "agent", seq, text, byline: data.subagent ? "subagent" : undefined });
    } else if (type === "error") {
      entries.push({ kind: "error", seq, text });
    } else if (isTold(event)) {
      entries.push({ kind: "note", seq, text: noteOf(event) });
    }
  }
  return entries;
}

export function textOf(value: unknown): string {
  return plainText(typeof value === "string" ? value : (JSON.stringify(value, null, 2) ?? ""));
}

function isTold({ type, data }: RunEvent): boolean {
  if (type !== "state") return !UNTOLD.includes(type);
  return data.state === "running"
    ? Number(data.attempt) > 1
    : !["queued", "starting", "finishing"].includes(String(data.state));
}

function noteOf(event: RunEvent): string {
  const { type, data } = event;
  const { gist, rest } = describeEvent(event);
  const about = (...parts: unknown[]): string => parts.filter(Boolean).map(textOf).join(" ");
  if (type === "state")
    return data.state === "running"
      ? about("attempt", data.attempt)
      : about(gist, data.reason && `(${data.reason})`);
  if (type === "question") return about("asked:", gist);
  if (type === "answer")
    return about(data.actor, data.allow ? "approved" : "denied", data.message ? "it:" : "it", data.message);
  if (type === "cancel" || type === "finish") return about(data.actor, "asked to", type, "it");
  if (type === "delivery")
    return about("delivery:", textOf(data.step).replace("_", " "), data.error ?? data.url ?? data.branch);
  if (type === "verdict") return about(data.model, "gave the verdict", data.verdict);
  return about(`${type.replaceAll("_", " ")}:`, gist || rest);
}

function gistOf(input: unknown): string {
  const fields: Record<string, unknown> = Object(input);
  const telling = TELLING_INPUTS.map((name) => fields[name]).find(Boolean) ?? input;
  return plainLine(abridge(textOf(telling), 200));
}
