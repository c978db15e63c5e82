import { isDeepStrictEqual } from "node:util";
import { abridge, visibleText } from "@warden/base";
import type { ToolCall } from "@warden/harnesses";
import { LIMITS, type Question } from "@warden/protocol";
import type { Journal } from "../record/journal.ts";

/** A question as lists and events carry it and, if that leaves anything out, all of it. Neither has a secret. */
export function phraseQuestion(
  journal: Journal,
  { id, tool, input, text }: ToolCall,
): { question: Question; wholeQuestion?: Question } {
  const asked = visibleText(journal.redact(`${tool}: ${text}`));
  const whole = { id, text: asked, tool: journal.redact(tool), input: redacted(journal, input) };
  const cut = asked.length > LIMITS.questionCharacters ? ` [cut: it has ${asked.length} characters]` : "";
  const question = {
    id,
    ...journal.safe({ text: abridge(asked, LIMITS.questionCharacters) + cut, tool, input }),
  };
  if (isDeepStrictEqual(question, whole)) return { question };
  return { question: { ...question, abridged: true }, wholeQuestion: whole };
}

export function isTooLongToAsk({ text, input }: ToolCall): boolean {
  return Math.max(text.length, JSON.stringify(input ?? null).length) > LIMITS.wholeQuestionCharacters;
}

function redacted(journal: Journal, value: unknown): unknown {
  if (typeof value === "string") return journal.redact(value);
  if (typeof value !== "object" || value === null) return value;
  if (Array.isArray(value)) return value.map((each) => redacted(journal, each));
  return Object.fromEntries(
    Object.entries(value).map(([key, each]) => [journal.redact(key), redacted(journal, each)]),
  );
}
