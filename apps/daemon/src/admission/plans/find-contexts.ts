import type { Section } from "./find-sections.ts";

const HEADING = /^ {0,3}(#{1,6})\s/;

/**
 * Gives each task the text of the file that is in no task. What stands before the first open task or after the last is for all.
 * What stands between two is for those that follow, as far as the next heading.
 */
export function findContexts(lines: string[], sections: Section[]): (task: Section) => string[] {
  const loose = [...lines];
  for (const { start, end } of sections) loose.fill("", start, end);
  const textOf = (from: number, to?: number): string => trimLines(loose.slice(from, to).join("\n"));
  const open = sections.filter(({ isDone }) => !isDone);
  const [first, last] = [open[0]?.start ?? 0, open.at(-1)?.end ?? 0];
  const headings = loose.flatMap((line, at) => {
    const level = HEADING.exec(line)?.[1]?.length;
    return level === undefined || at >= last ? [] : { at, level };
  });
  // The first tasks may have a heading like those of the later ones, and its text is theirs alone.
  const levels = new Set(headings.filter(({ at }) => at > first).map(({ level }) => level));
  const opening = headings.findLast(({ at }) => at < first);
  const sharedEnd = opening && levels.has(opening.level) ? opening.at : first;
  const shared = [textOf(0, sharedEnd), textOf(last)];

  return ({ start }) => {
    const from = Math.max(sharedEnd, headings.findLast(({ at }) => at < start)?.at ?? 0);
    return [textOf(from, start), ...shared].filter(Boolean);
  };
}

export function trimLines(text: string): string {
  return text.replace(/^(?:[ \t]*\n)+/, "").trimEnd();
}
