import type { Position, StoredLine } from "../format/line.ts";

/** What the list of ids says of a record's current line. */
export interface Stamp extends Position {
  id: string;
  rev: number;
  sum: string;
  /** With its newline. */
  bytes: number;
}

export function idPostingOf({ line, segment, offset, nextOffset }: StoredLine): string {
  return `#${line.id}\0${line.sum} ${line.rev} ${segment} ${offset} ${nextOffset - offset}`;
}

export function stampIn(posting: string): Stamp {
  const separator = posting.indexOf("\0");
  const [sum = "", rev, segment, offset, bytes] = posting.slice(separator + 1).split(" ");
  return {
    id: posting.slice(1, separator),
    sum,
    rev: Number(rev),
    segment: Number(segment),
    offset: Number(offset),
    bytes: Number(bytes),
  };
}

/** Copies lie in the order of the segments, so that LevelDB seldom has to merge old ones with new. */
export function copyKey({ segment, offset }: Position): string {
  return `r${String(segment).padStart(6, "0")}:${String(offset).padStart(10, "0")}`;
}
