import { randomBytes } from "node:crypto";
import os from "node:os";
import { isSealed, sealBody, sumOf } from "./sealed.ts";

/** A transition with its number in the feed, and the revision of the run that brought it. */
export interface FeedItem {
  n: number;
  id: string;
  rev: number;
  transition: unknown;
}

/** What a line says. `base` starts a commit that restates every record, so all before it is void. */
export interface Change {
  op: "put" | "delete" | "base";
  id: string;
  rev: number;
  writer: string;
  keys?: Record<string, string>;
  unique?: string[];
  value?: unknown;
  /** In place of `value`, where that has been serialized already. */
  json?: string;
  /** The run's transitions that the feed collection did not hold yet. */
  feed?: FeedItem[];
}

/** For each other collection, the sequence number that it had reached. */
export type Needs = Record<string, number>;

export interface Line extends Change {
  seq: number;
  prev: string;
  /** Names the record of the line before, should that line be destroyed. */
  prev_id: string;
  /** Marks the last line of a commit. */
  end?: true;
  needs?: Needs;
  sum: string;
}

export type Link = Pick<Line, "seq" | "sum" | "id">;

/** A line, its exact text, and the bytes that it takes in a segment. */
export interface StoredLine {
  line: Line;
  text: string;
  segment: number;
  offset: number;
  nextOffset: number;
}

export interface Position {
  segment: number;
  offset: number;
}

export const BEFORE_FIRST_LINE: Link = { seq: 0, sum: "", id: "" };

// An index may be named `value` too, but what follows that name in `keys` is always a string.
const BODY = /,"(?:value|feed)":[[{]/;

export function encodeCommit(changes: Change[], after: Link, at: Position, needs?: Needs): StoredLine[] {
  let previous = after;
  let nextOffset = at.offset;
  return changes.map(
    ({ op, id, rev, writer, keys, unique, value, json = JSON.stringify(value), feed }, index) => {
      const last = index === changes.length - 1;
      const fields = {
        seq: previous.seq + 1,
        id,
        rev,
        op,
        writer,
        prev: previous.sum,
        prev_id: previous.id,
        end: last || undefined,
        needs: last ? needs : undefined,
        keys,
        unique,
      };
      const body = JSON.stringify(fields).slice(0, -1);
      const text = sealBody(body + field("value", json) + field("feed", JSON.stringify(feed)));
      const line: Line = Object.assign(fields, { value, feed, sum: sumOf(text) });
      const offset = nextOffset;
      nextOffset += Buffer.byteLength(text) + 1;
      previous = line;
      return { line, text, segment: at.segment, offset, nextOffset };
    },
  );
}

/** A line without its `value` and `feed`. The checksum covers those too, and parsing them takes most of a line's time. */
export function unsealHeader(text: string): Line | null {
  if (!isSealed(text)) return null;
  const end = text.search(BODY);
  return end === -1
    ? JSON.parse(text)
    : Object.assign(JSON.parse(`${text.slice(0, end)}}`), { sum: sumOf(text) });
}

export function bytesOf(lines: StoredLine[]): Buffer {
  const start = lines[0]?.offset ?? 0;
  const bytes = Buffer.alloc((lines.at(-1)?.nextOffset ?? 0) - start, "\n");
  for (const { text, offset } of lines) bytes.write(text, offset - start);
  return bytes;
}

export function baseChange(writer: string): Change {
  return { op: "base", id: "", rev: 0, writer };
}

export function newWriter(): string {
  return `${os.hostname().slice(0, 24)}:${process.pid}:${randomBytes(4).toString("hex")}`;
}

function field(name: string, json: string | undefined): string {
  return json === undefined ? "" : `,"${name}":${json}`;
}
