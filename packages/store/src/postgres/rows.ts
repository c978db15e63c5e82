import { createHash } from "node:crypto";
import { StoreDamage } from "../damage.ts";
import { seal, unseal } from "../format/sealed.ts";
import type { Entry, FeedEntry } from "../store.ts";
import { tableFinding } from "./errors.ts";

/** Open and closed runs share one collection. Each kind of document has its own. */
export const RUNS = "runs";

/** What `entry` holds, under its checksum. */
export interface Stored<Value = unknown> extends Entry<Value> {
  collection: string;
  closed: boolean;
}

export interface RecordRow {
  collection: string;
  id: string;
  entry: string;
}

export interface TermRow {
  collection: string;
  id: string;
  term: string;
  position: string;
  closed: boolean;
}

/** The driver gives a bigint as text. */
export interface FeedRow {
  seq: number | string;
  entry: string;
}

const LONGEST_PLAIN_TERM = 200;

export function recordRow({ collection, closed, id, rev, keys, unique, value }: Stored): RecordRow {
  return {
    collection,
    id: toSortable(id),
    entry: seal({ collection, closed, id, rev, keys, unique, value }),
  };
}

export function termRows({ collection, closed, id, keys, unique }: Stored): TermRow[] {
  const row = (term: string, position: string): TermRow => ({
    collection,
    id: toSortable(id),
    closed,
    term,
    position: toSortable(position),
  });
  return [
    ...Object.entries(keys).map(([index, position]) => row(termOf("key", index), position)),
    ...[...new Set(closed ? [] : unique)].map((term) => row(termOf("unique", term), "")),
  ];
}

export function feedRow({ seq, transition }: FeedEntry<unknown>): FeedRow {
  return { seq, entry: seal({ seq, transition }) };
}

/** Null if the row is not as it was written. */
export function parseRecord<Value>(row: RecordRow): Stored<Value> | null {
  const stored = unseal<Stored<Value>>(row.entry ?? "");
  return stored?.collection === row.collection && toSortable(stored.id) === row.id ? stored : null;
}

export function parseFeedEntry<Transition>(row: FeedRow): FeedEntry<Transition> | null {
  const stored = unseal<FeedEntry<Transition>>(row.entry);
  return stored?.seq === Number(row.seq) ? { seq: stored.seq, transition: stored.transition } : null;
}

export function requireRecord<Value>(row: RecordRow): Stored<Value> {
  const stored = parseRecord<Value>(row);
  if (stored) return stored;
  const message = `a row of ${row.collection} is missing, or does not match its checksum`;
  throw new StoreDamage([tableFinding("bad_checksum", "records", message, [fromSortable(row.id)])]);
}

export function entryOf<Value>(row: RecordRow): Entry<Value> {
  const { id, rev, keys, unique, value } = requireRecord<Value>(row);
  return { id, rev, keys, unique, value };
}

/** A B-tree takes no long value, so a long term goes by its hash. */
export function termOf(kind: "key" | "unique", name: string): string {
  const plain = toSortable(name);
  if (plain.length <= LONGEST_PLAIN_TERM) return `${kind}:${plain}`;
  return `${kind}#${createHash("sha256").update(plain).digest("base64url")}`;
}

/** ASCII that sorts in Postgres as the text does in JavaScript. Postgres takes neither NUL nor half a surrogate pair. */
export function toSortable(text: string): string {
  return text.replace(/[^ -~]/g, (unit) => {
    return `${unit < " " ? "\x01" : "\x7f"}${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

export function fromSortable(text: string): string {
  return text.replace(/[^ -~](\w{4})/g, (_, hex: string) => String.fromCharCode(Number.parseInt(hex, 16)));
}
