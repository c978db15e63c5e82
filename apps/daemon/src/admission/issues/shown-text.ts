import { Parser } from "commonmark";

const OPENING = "<!--";
const CLOSING = "-->";

/**
 * Markdown without its HTML comments, which a forge's page hides from whoever labels the issue. One that stands in code is
 * shown there, and stays.
 */
export function withoutHiddenComments(markdown: string): string {
  let [shown, from] = ["", 0];
  for (const start of hiddenOpenings(markdown)) {
    if (start < from) continue;
    shown += markdown.slice(from, start);
    const end = markdown.indexOf(CLOSING, start + OPENING.length);
    from = end < 0 ? markdown.length : end + CLOSING.length;
  }
  return shown + markdown.slice(from);
}

/** The parser gives no position for inline HTML, so each opening is labelled with its own before it is parsed. */
function hiddenOpenings(markdown: string): number[] {
  const labelled = markdown.replaceAll(OPENING, (opening, offset: number) => `${opening} ${offset} `);
  const offsets: number[] = [];
  const walker = new Parser().parse(labelled).walker();
  for (let step = walker.next(); step; step = walker.next()) {
    const { type, literal } = step.node;
    if (type !== "html_block" && type !== "html_inline") continue;
    for (const [, offset] of (literal ?? "").matchAll(/<!-- (\d+)/g)) offsets.push(Number(offset));
  }
  return offsets;
}
