import { abridge, visibleText } from "@warden/base";
import type { ReviewComment } from "@warden/presentation";
import { type Style, span } from "../text/line.ts";
import type { Paragraph } from "../text/paragraph.ts";
import { LONGEST_LINE } from "./source.ts";

export type Place = Omit<ReviewComment, "text">;

export interface DiffLine extends Paragraph {
  /** Only a line of code has one. */
  place?: Place;
  startsFile?: true;
}

const STYLES: Record<string, Style> = { "+": "green", "-": "red" };
const ESCAPES: Record<string, string> = { a: "\x07", b: "\b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" };

/** Git's patch as it is shown: each line of code with its number, and without the headers that only repeat a file's name. */
export function parsePatch(patch: string): DiffLine[] {
  const paths = { old: "", new: "" };
  let next: { old: number; new: number } | null = null;
  return patch
    .replace(/\n$/, "")
    .split(/\r?\n/)
    .flatMap((line): DiffLine[] => {
      // Someone decides on this text, so nothing in it is hidden.
      const text = visibleText(abridge(line, LONGEST_LINE));
      if (line.startsWith("diff ")) {
        next = null;
        const name = text.replace(/^diff --git a\/(.*) b\/\1$/, "$1");
        return [{ lead: [span("── ", "dim")], text: name, style: "bold", startsFile: true }];
      }
      const hunk = /^@@ -(\d+)\S* \+(\d+)/.exec(line);
      if (hunk) {
        next = { old: Number(hunk[1]), new: Number(hunk[2]) };
        return [{ text, style: "cyan" }];
      }
      if (next === null) {
        if (line.startsWith("--- ")) paths.old = pathIn(line);
        else if (line.startsWith("+++ ")) paths.new = pathIn(line);
        else if (!line.startsWith("index ")) return [{ text, style: "dim" }];
        return [];
      }
      const sign = line.charAt(0);
      if (sign === "\\") return [{ text, style: "dim" }];
      const side = sign === "-" ? "old" : "new";
      const place = {
        path: paths.new || paths.old,
        side,
        line: next[side],
        code: line.slice(1, LONGEST_LINE),
      } as const;
      if (sign !== "+") next.old += 1;
      if (sign !== "-") next.new += 1;
      const lead = [span(`${String(place.line).padStart(4)} `, "dim"), span(sign, STYLES[sign])];
      return [{ lead, text: text.slice(1), style: STYLES[sign], place }];
    });
}

/** Empty for the side on which the file is not there. Git quotes an unusual name as C would, and ends one that has a space with a tab. */
function pathIn(header: string): string {
  const name = header.slice(4).replace(/\t$/, "");
  if (name === "/dev/null") return "";
  if (!name.startsWith('"')) return name.slice(2);
  return name
    .slice(3, -1)
    .replace(/\\([0-7]{3}|.)/g, (_, code: string) =>
      code.length === 3 ? String.fromCharCode(Number.parseInt(code, 8)) : (ESCAPES[code] ?? code),
    );
}
