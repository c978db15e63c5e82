import { randomUUID } from "node:crypto";
import { asText, type Fields } from "../common/fields.ts";
import { describeQuestions, userQuestionsIn } from "../common/user-questions.ts";
import type { Answer, Link, UserQuestion } from "../harness.ts";

/** The questions that the model asks without waiting. It expects their answers as a later message. */
export class AsyncQuestions {
  readonly #link: Link;
  readonly #open = new Map<string, UserQuestion[]>();

  constructor(link: Link) {
    this.#link = link;
  }

  read(item: Fields): void {
    const questions = userQuestionsIn(item.questions);
    if (questions.length === 0) return;
    const id = randomUUID();
    this.#open.set(id, questions);
    const call = { tool: "request_user_input", input: { questions: item.questions }, questions };
    const text = describeQuestions(questions);
    this.#link.emit({ kind: "question", id, call: { ...call, id: asText(item.id) ?? id, text } });
  }

  /** The message for the model, or null if the question is not one of these. */
  answer(id: string, { message, replies }: Answer): string | null {
    const questions = this.#open.get(id);
    if (!questions) return null;
    this.#open.delete(id);
    if (!replies) return message ?? "The operator will not answer that. Decide for yourself.";
    return questions.map(({ text }, index) => `${text}\nAnswer: ${replies[index]}`).join("\n\n");
  }
}
