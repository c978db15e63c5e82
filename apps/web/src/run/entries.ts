import { abridge, plainLine, plainText } from "@warden/base";
import { describeEvent } from "@warden/presentation";
import type { DeliveryStep, RunEvent } from "@warden/protocol";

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

const UNTOLD = ["cost", "session"];
const TELLING_INPUTS = ["command", "file_path", "path", "pattern", "url", "query", "description"];

/** A run's events as a conversation: each result with its call, and each receipt with its message. */
export function entriesOf(events: RunEvent[]): Entry[] {
  const entries: Entry[] = [];
  const calls = new Map<string, ToolEntry>();
  const messages = new Map<string, { entry: TextEntry; actor: string }>();

  for (const event of events) {
    const { seq, type, data } = event;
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
    } else if (type === "message") {
      const actor = textOf(data.actor);
      const entry: TextEntry = { kind: "operator", seq, text: textOf(data.text), byline: actor };
      messages.set(data.id, { entry, actor });
      entries.push(entry);
    } else if (type === "prompt") {
      entries.push({ kind: "operator", seq, text: textOf(data.text), byline: "in its terminal" });
    } else if (type === "text") {
      entries.push({
        kind: "agent",
        seq,
        text: textOf(data.text),
        byline: data.subagent ? "subagent" : undefined,
      });
    } else if (type === "error") {
      entries.push({ kind: "error", seq, text: textOf(data.text) });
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
    ? data.attempt > 1
    : !["queued", "starting", "finishing"].includes(data.state);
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
  if (type === "delivery") return about("delivery:", textOf(data.step).replace("_", " "), subjectOf(data));
  if (type === "check") return about(`check ${data.status}:`, data.command);
  if (type === "verdict") return about(data.model, "gave the verdict", data.verdict);
  return about(`${type.replaceAll("_", " ")}:`, gist || rest);
}

function subjectOf(delivery: DeliveryStep): string {
  if (delivery.step === "failed") return delivery.error;
  return "url" in delivery ? delivery.url : delivery.branch;
}

function gistOf(input: unknown): string {
  const fields: Record<string, unknown> = Object(input);
  const telling = TELLING_INPUTS.map((name) => fields[name]).find(Boolean) ?? input;
  return plainLine(abridge(textOf(telling), 200));
}
