import { fenced } from "./fenced.ts";
import { abridge, plainText } from "./text/plain-text.ts";

/** The most characters of one text, and of one log, that an agent is given. */
export const QUOTE_LIMITS = { text: 8000, log: 8000 } as const;

/** Someone's text as a block that nothing in it can close. It keeps the start, and says so if it cuts. */
export function quoteText(text: string, limit: number = QUOTE_LIMITS.text): string {
  const plain = plainText(text).trim();
  if (plain.length <= limit) return block(plain);
  return `${block(abridge(plain, limit))}\n(These are the first ${limit} of its ${plain.length} characters.)`;
}

/** The same for a log, of which it keeps the end. Redact the log first, or a secret at the cut would not be recognised. */
export function quoteLog(log: string, limit: number = QUOTE_LIMITS.log): string {
  const plain = plainText(log).trim();
  if (plain.length <= limit) return block(plain);
  return `${block(plain.slice(-limit).replace(/^[\udc00-\udfff]/, ""))}\n(These are its last ${limit} characters.)`;
}

/** Claude Code attaches the file that `@path` names, from anywhere and with no question, even inside a fence. */
function block(text: string): string {
  const escaped = text.replace(/(?<!\w)@(?=\S)/g, "\\@");
  return escaped === text
    ? fenced(text)
    : `${fenced(escaped)}\n(A backslash was put before each at sign that begins a word.)`;
}
