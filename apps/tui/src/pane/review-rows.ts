import type { ReviewComment } from "@warden/presentation";
import { type Line, span } from "../text/line.ts";
import { rememberedRowsOf } from "../text/paragraph.ts";
import type { DiffLine, Place } from "./parse-patch.ts";

/** One row of the screen, with the line of the diff that it is a part of. */
export interface ReviewRow extends Pick<DiffLine, "place"> {
  line: Line;
  startsFile: boolean;
}

/** Puts each comment under its line. One whose line the diff no longer has comes first, so that it can still be changed. */
export function withComments(diff: DiffLine[], comments: ReviewComment[]): DiffLine[] {
  if (comments.length === 0) return diff;
  const unplaced = new Set(comments);
  const lines = diff.flatMap((line) => {
    const { place } = line;
    const comment = place && comments.find((each) => isSameLine(each, place));
    return comment && unplaced.delete(comment) ? [line, lineFor(comment, comment.text)] : line;
  });
  return [
    ...[...unplaced].map((each) => lineFor(each, `${each.path}:${each.line}, as it was: ${each.text}`)),
    ...lines,
  ];
}

export function reviewRowsOf(lines: DiffLine[], width: number): ReviewRow[] {
  return lines.flatMap((each) =>
    rememberedRowsOf(each, width).map((line, row) => ({
      line,
      place: each.place,
      startsFile: row === 0 && each.startsFile === true,
    })),
  );
}

export function isSameLine(a: Place, b: Place): boolean {
  return a.line === b.line && a.side === b.side && a.path === b.path && a.code === b.code;
}

function lineFor(place: Place, text: string): DiffLine {
  return { lead: [span("   ▌ ", "yellow"), span("you: ", "yellow", "bold")], text, style: "bold", place };
}
