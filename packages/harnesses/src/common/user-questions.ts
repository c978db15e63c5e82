import type { UserQuestion } from "../harness.ts";
import { asFields, asList, asText, asTexts } from "./fields.ts";

/** Reads a tool's `questions`. The harnesses differ in what they call the text, and in whether a choice is an object. */
export function userQuestionsIn(questions: unknown): UserQuestion[] {
  return asList(questions)
    .map(asFields)
    .map(({ question, title, options }) => ({
      text: asText(question) ?? asText(title) ?? "",
      choices: asTexts(asList(options).map((option) => asFields(option).label ?? option)),
    }));
}

export function describeQuestions(questions: UserQuestion[]): string {
  return questions
    .map(({ text, choices }) => (choices.length > 0 ? `${text} (${choices.join(" / ")})` : text))
    .join("\n");
}
