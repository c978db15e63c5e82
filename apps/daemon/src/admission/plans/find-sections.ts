import { type Node, Parser } from "commonmark";

/** Lines are counted from 0, and `end` is the first that is not in the range. */
export interface Lines {
  start: number;
  end: number;
}

/** The part of a Markdown file that is one task. */
export interface Section extends Lines {
  /** Its first line, less the list marker, the box or the heading's marks. */
  title: string;
  /** Its other lines, less the indentation that makes them part of it. */
  body: string[];
  isHeading: boolean;
  isDone: boolean;
  /** The lines of its own paragraphs. Its code blocks, quotes and nested lists are not among them. */
  prose: Lines[];
}

const MARKER = /^\s*(?:[-+*]|\d+[.)])(?:\s{1,4}|$)/;
const BOX = /^\[\s*([xX✓✔]?)\s*\](?:\s+|$)/;
const TAB_STOP = 4;

/** The items that have a box; or else the `##` sections; or else the items of the lists. Those that are done are included. */
export function findSections(lines: string[]): Section[] {
  const blocks = childrenOf(new Parser().parse(lines.join("\n")));
  const boxed = findBoxed(blocks, lines);
  if (boxed.length > 0) return boxed;
  const headed = findHeaded(blocks, lines);
  return headed.length > 0 ? headed : itemsOf(blocks).map((item) => fromItem(item, lines));
}

/** What is under an open task is part of that. An open box under any other item is a task of its own. */
function findBoxed(blocks: Node[], lines: string[]): Section[] {
  const found: Section[] = [];
  // A file can nest deeper than the call stack, so the items that are left are kept in a list.
  const left = itemsOf(blocks).reverse();
  for (let item = left.pop(); item; item = left.pop()) {
    const section = BOX.test(firstLineOf(item, lines).text) ? fromItem(item, lines) : null;
    if (section) found.push(section);
    if (section?.isDone === false) continue;
    for (const inner of itemsOf(childrenOf(item)).reverse()) left.push(inner);
  }
  return found;
}

function findHeaded(blocks: Node[], lines: string[]): Section[] {
  const groups: { heading: Node; blocks: Node[] }[] = [];
  for (const block of blocks) {
    if (block.type === "heading" && block.level <= 2) groups.push({ heading: block, blocks: [] });
    else groups.at(-1)?.blocks.push(block);
  }
  return groups.flatMap(({ heading, blocks: own }, index) => {
    if (heading.level !== 2) return [];
    const { start, end: headingEnd } = linesOf(heading);
    const next = groups[index + 1]?.heading;
    const end = next ? linesOf(next).start : lines.length;
    const text = (lines[start] ?? "").trim().replace(/^##\s*|\s#+$/g, "");
    // The line under a heading of the other style stays as an empty one, so that the body's lines keep their numbers.
    const underline = (line: string, at: number): string => (start + 2 + at === headingEnd ? "" : line);
    const body = lines.slice(start + 1, end).map(underline);
    return { start, end, ...unboxed(text), body, isHeading: true, prose: proseOf([heading, ...own]) };
  });
}

function fromItem(item: Node, lines: string[]): Section {
  const { start, end } = linesOf(item);
  const { text, indent } = firstLineOf(item, lines);
  const body = lines.slice(start + 1, end).map((line) => outdent(line, indent));
  return { start, end, ...unboxed(text), body, isHeading: false, prose: proseOf(childrenOf(item)) };
}

function firstLineOf(item: Node, lines: string[]): { text: string; indent: number } {
  const [[line, column]] = item.sourcepos;
  const whole = lines[line - 1] ?? "";
  const text = whole.slice(column - 1).replace(MARKER, "");
  const indent = [...whole.slice(0, whole.length - text.length)].reduce(columnAfter, 0);
  return { text: text.trimStart(), indent };
}

function unboxed(text: string): Pick<Section, "title" | "isDone"> {
  return { title: text.replace(BOX, ""), isDone: Boolean(BOX.exec(text)?.[1]) };
}

function outdent(line: string, columns: number): string {
  let at = 0;
  for (let column = 0; column < columns && /[ \t]/.test(line.charAt(at)); at++)
    column = columnAfter(column, line.charAt(at));
  return line.slice(at);
}

function columnAfter(column: number, character: string): number {
  return character === "\t" ? column + TAB_STOP - (column % TAB_STOP) : column + 1;
}

function proseOf(blocks: Node[]): Lines[] {
  return blocks.filter(({ type }) => type === "paragraph" || type === "heading").map(linesOf);
}

function itemsOf(blocks: Node[]): Node[] {
  return blocks.filter(({ type }) => type === "list").flatMap(childrenOf);
}

function childrenOf(node: Node): Node[] {
  const children: Node[] = [];
  for (let child = node.firstChild; child; child = child.next) children.push(child);
  return children;
}

function linesOf({ sourcepos: [[first], [last]] }: Node): Lines {
  return { start: first - 1, end: last };
}
