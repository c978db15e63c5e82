import parseDiff from "parse-diff";

export interface DiffLine {
  row: number;
  kind: "add" | "del" | "normal" | "remark";
  before?: number;
  after?: number;
  text: string;
}

/** One for each file, in git's order. It writes a file that became a link as two patches with one heading. */
export function patchesOf(patch: string): string[] {
  const byHeading = new Map<string, string>();
  for (const part of patch.split(/(?<=\n)(?=diff --git )/)) {
    const heading = part.slice(0, part.indexOf("\n"));
    byHeading.set(heading, (byHeading.get(heading) ?? "") + part);
  }
  return [...byHeading.values()];
}

export function linesOf(patch: string): DiffLine[] {
  return parseDiff(patch)
    .flatMap(({ chunks }) => chunks)
    .flatMap(({ content, changes }) => [{ kind: "remark" as const, text: content }, ...changes.map(lineOf)])
    .map((line, row) => ({ ...line, row }));
}

function lineOf(change: parseDiff.Change): Omit<DiffLine, "row"> {
  const text = change.content.replace(/\r$/, "");
  // Such as "\ No newline at end of file".
  if (text.startsWith("\\")) return { kind: "remark", text };
  if (change.type === "normal") return { kind: "normal", before: change.ln1, after: change.ln2, text };
  return change.type === "add"
    ? { kind: "add", after: change.ln, text }
    : { kind: "del", before: change.ln, text };
}
