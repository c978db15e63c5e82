import { countOf, fenced, plainLine } from "@warden/base";

export interface ReviewComment {
  path: string;
  /** `old` is for a line that the change deletes, which has a number only in the file as it was. */
  side: "old" | "new";
  line: number;
  /** The line as the reviewer saw it, so that the agent finds it after the numbers have moved. */
  code: string;
  text: string;
}

/** The prompt of the one follow-up that takes a review of the commit `head` to the agent. Work not yet committed has none. */
export function describeComments(comments: ReviewComment[], head: string | null, remark = ""): string {
  const inOrder = [...comments].sort((a, b) => a.path.localeCompare(b.path) || a.line - b.line);
  return [
    `I reviewed your work ${head === null ? "in your workspace" : `at commit ${head.slice(0, 10)}`}, and left ${countOf(comments.length, "comment")}. Address each one.`,
    ...(remark.trim() === "" ? [] : [remark.trim()]),
    ...inOrder.map(({ path, side, line, code, text }) => {
      const place = `${plainLine(path)}:${line}${side === "old" ? " (a line that you deleted)" : ""}`;
      return `${place}\n${fenced(code)}\n${text.trim()}`;
    }),
  ].join("\n\n");
}
