import { createHash } from "node:crypto";
import type { Change } from "../format/line.ts";

/** From `from` up to, but not including, `to`. */
export interface Range {
  from: string;
  to: string;
}

const LONGEST_PLAIN_TERM = 100;

/**
 * A posting is one string in a collection's sorted set: a list's prefix, a position, NUL, and the record's id.
 * The list of ids is the exception: it has the id, NUL, and the stamp of the record's line.
 */
export function postingsOf(line: Change): string[] {
  const postings: string[] = [];
  for (const [term, position] of Object.entries(line.keys ?? {})) {
    postings.push(prefixOf("k", term) + placeOf(position, line.id));
  }
  for (const term of new Set(line.unique)) postings.push(prefixOf("u", term) + placeOf("", line.id));
  const newest = line.feed?.at(-1);
  if (newest) postings.push(`f${placeOf(padNumber(newest.n), line.id)}`);
  return postings;
}

export function keyRange(term: string): Range {
  return rangeOf(prefixOf("k", term));
}

export function uniqueRange(term: string): Range {
  return rangeOf(prefixOf("u", term));
}

export function idRange(id: string): Range {
  return rangeOf(`#${id}\0`);
}

export function idsFrom(first: string): Range {
  return { from: `#${first}`, to: "$" };
}

/** The runs whose lines carry a transition numbered above `n`. */
export function transitionsAfter(n: number): Range {
  return { from: `f${padNumber(n + 1)}`, to: "g" };
}

export function idOf(posting: string): string {
  const separator = posting.indexOf("\0");
  return posting.startsWith("#") ? posting.slice(1, separator) : posting.slice(separator + 1);
}

/** Sorts by position, then by id. The escapes keep the order, and keep NUL for the separator. */
function placeOf(position: string, id: string): string {
  return `${position.replaceAll("\x01", "\x01\x02").replaceAll("\0", "\x01\x01")}\0${id}`;
}

export function padNumber(n: number): string {
  return String(n).padStart(16, "0");
}

// As a JSON string ends at its only bare quote, no term's prefix begins another's.
function prefixOf(kind: "k" | "u", term: string): string {
  const quoted = JSON.stringify(term);
  if (quoted.length <= LONGEST_PLAIN_TERM) return kind + quoted;
  return `${kind}~${createHash("sha256").update(quoted).digest("base64url")}"`;
}

function rangeOf(prefix: string): Range {
  return {
    from: prefix,
    to: prefix.slice(0, -1) + String.fromCharCode(prefix.charCodeAt(prefix.length - 1) + 1),
  };
}
