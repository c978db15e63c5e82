import { exactSize } from "@warden/base";
import { LIMITS } from "@warden/protocol";

export const PROMPT = "{prompt}";
export const PROMPT_FILE = "{prompt_file}";
const PLACEHOLDERS = /\{prompt(?:_file)?\}/g;

/** It makes one pass, so a placeholder in the prompt itself stays text. */
export function fillPlaceholders(words: string[], prompt: string, file: string): string[] {
  return words.map((word) => word.replace(PLACEHOLDERS, (found) => (found === PROMPT ? prompt : file)));
}

export function hasPlaceholder(word: string): boolean {
  return word.includes(PROMPT) || word.includes(PROMPT_FILE);
}

/** Says why this prompt cannot be an argument among these words. Null if it can. */
export function promptProblem(words: string[], prompt: string): string | null {
  const filled = fillPlaceholders(words, prompt, "");
  if (filled.some((word) => Buffer.byteLength(word) > LIMITS.argumentBytes))
    return `the prompt is too long for an argument, which holds less than ${exactSize(LIMITS.argumentBytes + 1)}`;
  const options = words.includes("--") ? words.slice(0, words.indexOf("--")) : words;
  if (prompt.startsWith("-") && options.some((word) => word.startsWith(PROMPT)))
    return "the prompt starts with a dash, so the agent's program could take it for an option";
  return null;
}
