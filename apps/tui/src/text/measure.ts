import stringWidth from "string-width";

// Looking a character up in Unicode's tables is slow, and nearly all text is of these.
const NARROW = /^[ -~·–—…↑↓─╌│┌└▌▸›○◔●◕◐◆✓✗⊘]*$/;
const segmenter = new Intl.Segmenter();

/** In terminal cells. */
export function widthOf(text: string): number {
  return NARROW.test(text) ? text.length : stringWidth(text);
}

export function graphemes(text: string): string[] {
  return NARROW.test(text) ? [...text] : Array.from(segmenter.segment(text), ({ segment }) => segment);
}

/** With an ellipsis if it is wider than `width`. */
export function cut(text: string, width: number): string {
  if (width <= 0) return "";
  return take(text, width) === text ? text : `${take(text, width - 1)}…`;
}

/** Exactly `width` cells. */
export function fit(text: string, width: number): string {
  const shown = cut(text, width);
  return shown + " ".repeat(Math.max(0, width - widthOf(shown)));
}

/** Breaks after a space where there is one near the edge. No character is dropped. */
export function wrap(text: string, width: number): string[] {
  const rows: string[] = [];
  let rest = text;
  do {
    const most = take(rest, width) || String.fromCodePoint(rest.codePointAt(0) ?? 32);
    const afterSpace = most.lastIndexOf(" ") + 1;
    const row = most.length < rest.length && afterSpace > most.length / 2 ? most.slice(0, afterSpace) : most;
    rows.push(rest && row);
    rest = rest.slice(row.length);
  } while (rest !== "");
  return rows;
}

function take(text: string, width: number): string {
  // The bound keeps a heap of marks on one letter from costing more than a row should.
  const head = text.slice(0, Math.max(0, width) * 8);
  if (NARROW.test(head)) return head.slice(0, width);
  let used = 0;
  for (const { segment, index } of segmenter.segment(head)) {
    used += widthOf(segment);
    if (used > width) return head.slice(0, index);
  }
  return head;
}
