import { plainLine, shellWord, visibleText } from "@warden/base";
import { NETWORK_TOOL, type Question, type Run, TERMINAL_DIALOG, USER_QUESTION } from "@warden/protocol";

/** A question in full, with the way to answer it. */
export function describeQuestion(run: Run, question: Question): string {
  const { id, tool, abridged, rule } = question;
  if (tool === TERMINAL_DIALOG) return questionText(question);
  const which = `${run.id} --question ${shellWord(plainLine(id))}`;
  return [
    questionText(question),
    ...(abridged ? [`this is only its start; read all of it with \`warden show ${run.id}\``] : []),
    ...(rule && tool !== NETWORK_TOOL
      ? [`approve --always would allow ${visibleText(rule)} for the rest of the run`]
      : []),
    `answer with \`warden approve ${which}\`, or \`warden deny ${run.id}\``,
  ].join("\n");
}

/**
 * All that a yes would allow: the question's text, and then whatever of the tool's input that leaves out, such as the
 * content of a file to write. It is safe to show as it is.
 */
export function questionText(question: Question): string {
  return [question.text, ...inputBeyondText(question)].map(visibleText).join("\n");
}

function inputBeyondText({ text, tool, input, abridged }: Question): string[] {
  if (abridged || input === null || tool === USER_QUESTION || tool === NETWORK_TOOL) return [];
  const isTheText = (value: unknown): boolean => text === visibleText(`${tool}: ${value}`);
  if (input === undefined || isTheText(JSON.stringify(input))) return [];
  return leavesOf("", input)
    .filter(([, value]) => !isTheText(value))
    .map(([name, value]) => `${name || "input"}:${value.includes("\n") ? "\n" : " "}${value}`);
}

/** Each value by its path, so that a text keeps its lines where JSON would run them together. */
function leavesOf(name: string, value: unknown): [name: string, value: string][] {
  if (typeof value === "string") return [[name, value || '""']];
  const parts = typeof value === "object" && value !== null ? Object.entries(value) : [];
  if (parts.length === 0) return [[name, JSON.stringify(value)]];
  return parts.flatMap(([key, part]) => leavesOf(name ? `${name}.${key}` : key, part));
}
