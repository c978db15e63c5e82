import type { Row } from "../model/rows.ts";
import type { State } from "../model/state.ts";

/** A row, or the words of a line between two groups. */
export type Entry = Row | string;

const TITLES = { working: "Under way", finished: "Finished" };

export function entriesOf({ listing, rows, liveChanges, filter }: State): Entry[] {
  if (listing === "runs") return rows;
  const entries = rows.flatMap((row, index): Entry[] =>
    row.group === "waiting" || row.group === rows[index - 1]?.group ? [row] : [TITLES[row.group], row],
  );
  if (filter !== "" || typeof entries[0] !== "string") return entries;
  const note = liveChanges.changes ? "nothing needs you" : "the changes are not read yet";
  return entries.with(0, `${entries[0]}; ${note}`);
}
