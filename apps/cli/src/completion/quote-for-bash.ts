import { visibleText } from "@warden/base";
import type { Quote } from "./split-line.ts";

/** What readline must insert, after an open `quote`, for the command to get `text`. zsh and fish do this themselves. */
export function quoteForBash(text: string, quote: Quote): string {
  const quoted = [...text].map((character) => within(quote, character)).join("");
  const mark = quote.slice(-1);
  if (mark === "") return quoted;
  // Readline takes a mark at either end for the opening or the closing one, and leaves out its own.
  return (quoted.startsWith(mark) ? mark : "") + quoted + (quoted.endsWith(mark) ? mark : "");
}

function within(quote: Quote, character: string): string {
  const code = codeOf(character);
  if (quote === "$'") return code ?? character.replace(/['\\]/, "\\$&");
  const bare = code ? `$'${code}'` : character.replace(/[^\w%+,./\P{ASCII}-]/u, "\\$&");
  if (quote === "") return bare;
  // History expansion sees a ! in double quotes, and a backslash there would stay.
  if (code || character === (quote === "'" ? "'" : "!")) return quote + bare + quote;
  return quote === "'" ? character : character.replace(/["\\$`]/, "\\$&");
}

/** For a character that must not reach the terminal as it is. */
function codeOf(character: string): string | undefined {
  if (character === "\n") return "\\n";
  if (character === "\t") return "\\t";
  const visible = visibleText(character);
  return visible === character ? undefined : visible;
}
