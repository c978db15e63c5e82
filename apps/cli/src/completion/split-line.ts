import type { Shell } from "./scripts.ts";

export type Quote = "" | "'" | '"' | "$'";

export interface SplitLine {
  /** As the program would get them. The last is the one being typed, and may be empty. */
  words: string[];
  /** The quote that is open at the end. */
  quote: Quote;
}

const CODED = /^\\(?:[xX][\da-fA-F]{1,2}|u[\da-fA-F]{1,4}|[0-7]{1,3}|[abefnrtv])/;
const LETTERS: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13, e: 27 };
const VARIABLE = /^\$(?:(\w+)|\{(\w+)\})/;

/** Reads an unfinished command as its shell would. `~` and exported variables are expanded, and nothing is run. */
export function splitLine(line: string, shell: Shell, env: NodeJS.ProcessEnv): SplitLine {
  const words: string[] = [];
  let word: string | null = null;
  let quote: Quote = "";
  for (let at = 0; at < line.length; ) {
    const rest = line.slice(at);
    const gap: string | undefined = quote ? undefined : /^(?:[ \t\n]|\\\n)+/.exec(rest)?.[0];
    const mark: string | undefined = quoteMark(rest, quote, shell);
    if (gap) {
      if (word !== null) words.push(word);
      word = null;
      at += gap.length;
    } else if (mark) {
      quote = quote ? "" : (mark as Quote);
      word ??= "";
      at += mark.length;
    } else {
      const isHome: boolean = word === null && rest.startsWith("~/");
      const [text, length]: Piece = isHome ? [env.HOME ?? "~", 1] : readPiece(rest, quote, shell, env);
      word = (word ?? "") + text;
      at += length;
    }
  }
  return { words: [...words, word ?? ""], quote };
}

function quoteMark(rest: string, quote: Quote, shell: Shell): string | undefined {
  const marks = quote ? [quote.slice(-1)] : ["'", '"', ...(shell === "fish" ? [] : ["$'"])];
  return marks.find((mark) => rest.startsWith(mark));
}

/** What the start of a text stands for, and how much of the text that takes. */
type Piece = [text: string, length: number];

function readPiece(rest: string, quote: Quote, shell: Shell, env: NodeJS.ProcessEnv): Piece {
  if (rest.startsWith("\\")) return readEscape(rest, quote, shell);
  const variable = quote.endsWith("'") ? null : VARIABLE.exec(rest);
  const value = variable && env[variable[1] ?? variable[2] ?? ""];
  return variable && typeof value === "string" ? [value, variable[0].length] : [rest.charAt(0), 1];
}

function readEscape(rest: string, quote: Quote, shell: Shell): Piece {
  const [coded] = (quote === (shell === "fish" ? "" : "$'") && CODED.exec(rest)) || [];
  if (coded) {
    const kind = coded.charAt(1);
    const number = /\d/.test(kind) ? Number.parseInt(coded.slice(1), 8) : Number.parseInt(coded.slice(2), 16);
    return [String.fromCharCode(LETTERS[kind] ?? number), coded.length];
  }
  const next = rest.charAt(1);
  if (quote === "'" && !(shell === "fish" && "'\\".includes(next))) return ["\\", 1];
  if (quote === '"' && !'"\\$`'.includes(next)) return ["\\", 1];
  return [next, 2];
}
