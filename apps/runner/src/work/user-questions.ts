import type { ToolCall, UserQuestion } from "@warden/harnesses";

const NO_REPLY = "The operator leaves this to you.";

/** One of a call's questions, as the operator is to see it. Null if the call asks for permission. */
export function describeUserQuestion({ questions = [] }: ToolCall, index: number): string | null {
  const question = questions[index];
  if (!question) return null;
  const place = questions.length > 1 ? `[${index + 1} of ${questions.length}] ` : "";
  const choices =
    question.choices.length > 0 ? ` (${question.choices.join(" / ")}; approve takes the first)` : "";
  return `${place}${question.text}${choices}`;
}

/** Words that name no choice go to the model as they are, since each harness offers "Other" too. */
export function replyTo({ choices }: UserQuestion, said: string | null): string {
  const wanted = said?.trim().toLowerCase();
  if (!said || !wanted) return choices[0] ?? NO_REPLY;
  return choices.find((choice) => choice.toLowerCase().replace(/ \(recommended\)$/, "") === wanted) ?? said;
}

/** A denial ends the whole call, so its message must carry the replies that were given before it. */
export function withEarlierReplies(
  { questions = [] }: ToolCall,
  replies: string[],
  said: string | null,
): string | null {
  if (replies.length === 0) return said;
  const answered = replies.map((reply, index) => `${questions[index]?.text} Answer: ${reply}`);
  return [...answered, said ?? "The operator will not answer the rest."].join("\n");
}
