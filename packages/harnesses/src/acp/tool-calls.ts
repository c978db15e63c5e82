import { asFields, asList, asOutput, asText, asTexts, type Fields } from "../common/fields.ts";
import type { Link, ToolCall } from "../harness.ts";
import type { Profile } from "./profile.ts";

/** All that the agent has said of a call so far. */
export interface KnownCall {
  call: ToolCall;
  kind: string | null;
  /** Null unless it runs a command, and says exactly which. */
  command: string | null;
  paths: string[];
}

interface Entry {
  fields: Fields;
  stage: "unannounced" | "announced" | "ended";
}

/** An agent tells of a call in pieces. This gives one event for the call, and one for its result. */
export class ToolCalls {
  readonly #link: Pick<Link, "emit">;
  readonly #profile: Profile;
  readonly #entries = new Map<string, Entry>();

  constructor(link: Pick<Link, "emit">, profile: Profile) {
    this.#link = link;
    this.#profile = profile;
  }

  isNew({ toolCallId }: Fields): boolean {
    return !this.#entries.has(asText(toolCallId) ?? "");
  }

  /** `isAsked` is for the call in a request for permission. */
  read(update: Fields, isAsked = false): KnownCall {
    const id = asText(update.toolCallId) ?? "";
    const entry = this.#entries.get(id) ?? { fields: {}, stage: "unannounced" };
    this.#entries.set(id, entry);
    const told = Object.entries(update).filter(([, value]) => value !== null);
    entry.fields = { ...entry.fields, ...Object.fromEntries(told) };
    const known = this.#describe(id, entry.fields);
    const { status } = entry.fields;
    const isUnderWay = isAsked || (status ?? "pending") !== "pending";
    if (entry.stage === "unannounced" && (isUnderWay || hasInput(known, entry.fields))) {
      entry.stage = "announced";
      this.#link.emit({ kind: "tool_call", call: known.call, delegated: false });
    }
    if (entry.stage === "announced" && (status === "completed" || status === "failed")) {
      const output = outputOf(entry.fields);
      this.#entries.set(id, { fields: {}, stage: "ended" });
      this.#link.emit({ kind: "tool_result", id, output, isError: status === "failed", delegated: false });
    }
    return known;
  }

  /** An agent may use the same ids again in its next turn. */
  endTurn(): void {
    this.#entries.clear();
  }

  #describe(id: string, { kind, name, title, rawInput, locations, content }: Fields): KnownCall {
    const titled = this.#profile.hasCommandInTitle ? asText(title) : null;
    const command = kind === "execute" ? (asText(asFields(rawInput).command) ?? titled) : null;
    const places = [...asList(locations), ...asList(content)];
    const paths = [...new Set(asTexts(places.map((place) => asFields(place).path)))];
    const unnamed = paths.filter((each) => !asText(title)?.includes(each));
    const text = command ?? asTexts([title, ...unnamed]).join(" ");
    const tool = asText(name) ?? (kind === "execute" ? "shell" : (asText(kind) ?? "tool"));
    const call = { id, tool, input: rawInput ?? { title }, text, ...(command !== null && { command }) };
    return { call, kind: asText(kind), command, paths };
  }
}

/** Some agents announce a call while the model is still writing its input. */
function hasInput({ kind, command }: KnownCall, { rawInput }: Fields): boolean {
  if (rawInput === undefined) return true;
  return kind === "execute" ? command !== null : Object.keys(asFields(rawInput)).length > 0;
}

function outputOf({ content, rawOutput }: Fields): string {
  const parts = asList(content)
    .map(asFields)
    .map((part) => part.content ?? (part.type === "diff" ? { text: `changed ${asText(part.path)}` } : part));
  if (parts.length > 0 || rawOutput === undefined) return asOutput(parts);
  return typeof rawOutput === "string" ? rawOutput : JSON.stringify(rawOutput);
}
