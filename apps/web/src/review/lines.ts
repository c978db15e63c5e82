export interface DiffLine {
  kind: "add" | "del" | "normal" | "remark";
  before?: number;
  after?: number;
  /** Without its sign. */
  text: string;
}

const KINDS: Record<string, DiffLine["kind"]> = { "+": "add", "-": "del", " ": "normal" };
const MODES: Record<string, string> = {
  "100644": "file",
  "100755": "executable file",
  "120000": "symbolic link",
  "160000": "submodule",
};
/** The lines of a heading that the file's name and its counts say already. */
const SAID_ELSEWHERE = /^(diff --git|index|---|\+\+\+|rename from|rename to|similarity index) /;

/** One file's patch as rows. What its heading says of modes, links and submodules is among them, as remarks. */
export function linesOf(patch: string): DiffLine[] {
  const lines: DiffLine[] = [];
  let [before, after, isInHunk] = [0, 0, false];
  for (const line of patch.split("\n").filter(Boolean)) {
    const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
    const kind = isInHunk ? KINDS[line.charAt(0)] : undefined;
    if (hunk) [before, after, isInHunk] = [Number(hunk[1]), Number(hunk[2]), true];
    else if (line.startsWith("diff --git ")) isInHunk = false;
    if (kind) {
      lines.push({
        kind,
        before: kind === "add" ? undefined : before++,
        after: kind === "del" ? undefined : after++,
        text: line.slice(1),
      });
    } else if (!SAID_ELSEWHERE.test(line)) lines.push({ kind: "remark", text: inWords(line) });
  }
  // Where the endings of lines differ, they may be all that the change is, so they stay to be seen.
  const isCrlf = lines.every(({ kind, text }) => kind === "remark" || text.endsWith("\r"));
  return lines.map((line) => ({ ...line, text: line.text.replace(/\r$/, isCrlf ? "" : "␍") }));
}

function inWords(line: string): string {
  const [, what = "", mode = ""] = /^(old|new|new file|deleted file) mode (\d+)$/.exec(line) ?? [];
  const kind = MODES[mode];
  if (kind === undefined) return line;
  return what.endsWith("file") ? what.replace("file", kind) : `${line} (${kind})`;
}
