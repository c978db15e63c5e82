import { common, createLowlight } from "lowlight";
import type { DiffLine } from "./lines.ts";

export interface Token {
  text: string;
  className?: string;
}

type Node = ReturnType<typeof lowlight.highlight>["children"][number];

/** Generated and minified code would hold the page up, and nobody reads it by its colours. */
const MAX_LINE = 1000;
const MAX_CHARACTERS = 60_000;

const lowlight = createLowlight(common);

/** The tokens of each line that can be coloured. Each side of a hunk is read whole, since a comment or string spans lines. */
export function coloursOf(path: string, lines: DiffLine[]): Map<DiffLine, Token[]> {
  const language = path.split(/[./]/).at(-1)?.toLowerCase() ?? "";
  const colours = new Map<DiffLine, Token[]>();
  if (!lowlight.registered(language)) return colours;
  let room = MAX_CHARACTERS;
  for (const hunk of hunksOf(lines)) {
    for (const [own, other] of [
      ["del", "add"],
      ["add", "del"],
    ]) {
      if (own === "del" && !hunk.some(({ kind }) => kind === own)) continue;
      const side = hunk.filter(({ kind, text }) => kind !== other && text.length <= MAX_LINE);
      const code = side.map(({ text }) => text).join("\n");
      room -= code.length;
      if (room < 0) return colours;
      const tokens: Token[][] = [[]];
      addTokens(tokens, lowlight.highlight(language, code).children);
      for (const [index, line] of side.entries()) colours.set(line, tokens[index] ?? [{ text: line.text }]);
    }
  }
  return colours;
}

function hunksOf(lines: DiffLine[]): DiffLine[][] {
  const hunks: DiffLine[][] = [[]];
  for (const line of lines) {
    if (line.kind === "remark") hunks.push([]);
    else hunks.at(-1)?.push(line);
  }
  return hunks;
}

function addTokens(lines: Token[][], nodes: Node[], className?: string): void {
  for (const node of nodes) {
    if (node.type === "element")
      addTokens(lines, node.children, (node.properties.className as string[] | undefined)?.[0] ?? className);
    if (node.type !== "text") continue;
    for (const [index, text] of node.value.split("\n").entries()) {
      if (index > 0) lines.push([]);
      if (text !== "") lines.at(-1)?.push({ text, className });
    }
  }
}
