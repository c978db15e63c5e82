import type { Screen } from "@warden/harnesses";

const FRAME = /^[\s│┃|]+|[\s│┃|]+$/g;
const RULE = /^[─━╌═▔▁╭╮╰╯┌┐└┘+-]*$/;
const HIGHLIGHT = /^(?:[❯›>→▶●]|\([*•x]\))\s*/;
const CHOICE = /^(?:\( \)\s*|○\s*)?(?:\d+[.)]\s+\S|(?:yes|no|allow|deny|cancel)\b)/i;
const KEY_HINT = /\b(?:press (?:enter|return|any key)|enter (?:to )?(?:confirm|continue|select|save))\b/i;
const YES_OR_NO = /[[(]\s*y(?:es)?\s*\/\s*no?\b[^\s]*[\])]\s*[?:]?$|\byes\b\W{1,8}\bno\b\W*$/i;
const CHOICE_ROWS = 8;
const HINT_ROWS = 2;
const SHOWN_ROWS = 20;

/** Whether Enter would answer something. It goes by the last rows alone: a dialog higher up is history. */
export function looksLikeDialog(screen: Screen): boolean {
  const rows = rowsOf(screen).slice(-CHOICE_ROWS);
  const isChoice = (row = ""): boolean => CHOICE.test(row) && !HIGHLIGHT.test(row);
  const hasMenu = rows.some(
    (row, index) =>
      HIGHLIGHT.test(row) &&
      CHOICE.test(row.replace(HIGHLIGHT, "")) &&
      (isChoice(rows[index - 1]) || isChoice(rows[index + 1])),
  );
  if (isAtPrompt(screen)) return YES_OR_NO.test(rows.at(-1) ?? "") || KEY_HINT.test(rows.at(-1) ?? "");
  return (
    hasMenu || YES_OR_NO.test(rows.at(-1) ?? "") || rows.slice(-HINT_ROWS).some((row) => KEY_HINT.test(row))
  );
}

/** The end of the screen, without its frames. */
export function screenText(screen: Screen, rows = SHOWN_ROWS): string {
  return rowsOf(screen).slice(-rows).join("\n");
}

/** A dialog stays the same one while someone moves its highlight. */
export function dialogIdentity(screen: Screen): string {
  return screenText(screen).replace(/[^\p{L}]/gu, "");
}

function rowsOf({ lines }: Screen): string[] {
  return lines.map((line) => line.replace(FRAME, "")).filter((row) => !RULE.test(row));
}

/** The cursor waits after a shell's or a REPL's prompt, so whatever is above has been dealt with. */
function isAtPrompt({ lines, cursor }: Screen): boolean {
  const isLast = lines.slice(cursor.y + 1).every((line) => line.trim() === "");
  return cursor.isVisible && isLast && /[$#%>❯]$/.test(lines[cursor.y]?.trimEnd() ?? "");
}
