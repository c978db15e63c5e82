import { asFields, asList, asNumber, asText, type Fields } from "@warden/harnesses";
import { asChatCompletion } from "./gemini.ts";
import type { MeteredReply } from "./usage.ts";

/** What is known of a request. It is asked for only once its reply has ended. */
export interface Asked {
  fields: Fields;
  bytes: number;
}

/** A rule of thumb, for a reply that does not tell its usage. */
const CHARACTERS_PER_TOKEN = 4;
const LAST_EVENTS = /^(message_stop|response\.(completed|incomplete|failed|done))$/;

/**
 * Gathers one reply's usage from its events or its whole body, in the Anthropic Messages API, the OpenAI Responses or
 * Chat Completions API, or Gemini's. It tells them apart by their fields.
 */
export class ReplyReader {
  #usage: Fields | null = null;
  /** Anthropic tells the input at the start of a stream, and the output only at its end. */
  #isUsageFinal = false;
  #isOver = false;
  #model: string | null = null;
  #tier: string | null = null;
  #outputCharacters = 0;

  /** Its last event has come, after which a client may ask again without waiting for the stream's end. */
  get isOver(): boolean {
    return this.#isOver;
  }

  read(value: unknown): void {
    const event = asChatCompletion(asFields(value));
    const type = asText(event.type) ?? "";
    const body = asFields(event.response ?? (type === "message_start" ? event.message : event));
    this.#model = asText(body.model) || this.#model;
    this.#tier = asText(body.service_tier) ?? this.#tier;
    this.#outputCharacters += lengthOfText(
      event.delta ?? asList(event.choices).map((each) => asFields(each).delta),
    );
    const told = Object.entries(asFields(body.usage)).filter(([, each]) => each !== null);
    if (told.length > 0) {
      this.#usage = { ...this.#usage, ...Object.fromEntries(told) };
      this.#isUsageFinal = type !== "message_start" && !event.isPartial;
    }
    this.#isOver ||= LAST_EVENTS.test(type);
  }

  /** For a body that has no usage and is known to be a model's answer. */
  noteOutput(characters: number): void {
    this.#outputCharacters += characters;
  }

  /** Null if nothing shows that the model did any work. */
  conclude(ask: () => Asked): MeteredReply | null {
    if (!this.#usage && this.#outputCharacters === 0) return null;
    const { fields, bytes } = ask();
    const usage = this.#usage ?? { input_tokens: Math.ceil(bytes / CHARACTERS_PER_TOKEN) };
    const tokens = tokensOf(usage);
    const seen = Math.ceil(this.#outputCharacters / CHARACTERS_PER_TOKEN);
    const isEstimate = !this.#isUsageFinal && seen > tokens.output;
    return {
      tokens: isEstimate ? { ...tokens, output: seen } : tokens,
      models: { asked: asText(fields.model), answered: this.#model },
      tier: asText(usage.service_tier) ?? this.#tier ?? asText(fields.service_tier),
      cacheWriteHour: countOf(asFields(usage.cache_creation).ephemeral_1h_input_tokens),
      webSearches: countOf(asFields(usage.server_tool_use).web_search_requests),
      isFast: usage.speed === "fast",
      isRegional: usage.inference_geo === "us",
      isEstimate,
    };
  }
}

/** OpenAI counts cached tokens as part of the input, and Anthropic beside it. */
function tokensOf(usage: Fields): MeteredReply["tokens"] {
  const details = asFields(usage.input_tokens_details ?? usage.prompt_tokens_details);
  const [read, written] = [countOf(details.cached_tokens), countOf(details.cache_write_tokens)];
  return {
    input: Math.max(0, countOf(usage.input_tokens ?? usage.prompt_tokens) - read - written),
    output: countOf(usage.output_tokens ?? usage.completion_tokens),
    cacheRead: read || countOf(usage.cache_read_input_tokens),
    cacheWrite: written || countOf(usage.cache_creation_input_tokens),
  };
}

function countOf(value: unknown): number {
  return Math.min(Math.max(0, asNumber(value) ?? 0), Number.MAX_SAFE_INTEGER);
}

/** Of all the text in a delta, less the names of its parts. */
function lengthOfText(delta: unknown): number {
  if (typeof delta === "string") return delta.length;
  if (typeof delta !== "object" || delta === null) return 0;
  const parts = Object.entries(delta).filter(([name]) => !["type", "role", "stop_reason"].includes(name));
  return parts.reduce((sum, [, part]) => sum + lengthOfText(part), 0);
}
