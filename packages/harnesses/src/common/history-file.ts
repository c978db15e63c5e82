import { parseJson } from "@warden/base";
import { type Line, readLines } from "@warden/files";
import type { Locate } from "../harness.ts";
import { asFields, asText, type Fields } from "./fields.ts";

/** One of a harness's own files of JSON lines, for what it reports nowhere else. */
export class HistoryFile {
  readonly #path: string;
  readonly #since: number;
  readonly #locate: Locate;
  #offset = 0;

  /** What was written before `since` is an earlier process's. */
  constructor(path: string, since: number, locate: Locate) {
    this.#locate = locate;
    this.#path = path;
    this.#since = since;
  }

  /** The entries of those types which have come since the last call. */
  *readOn(...types: string[]): Generator<Fields> {
    for (let lines = this.#unread(); lines.length > 0; lines = this.#unread()) {
      for (const { text, end } of lines) {
        this.#offset = end;
        const entry = asFields(parseJson(text));
        if (types.includes(asText(entry.type) ?? "") && timeOf(entry) >= this.#since) yield entry;
      }
    }
  }

  #unread(): Line[] {
    try {
      const file = this.#locate(this.#path);
      return file === null ? [] : readLines(file, this.#offset);
    } catch {
      // The next call looks again.
      return [];
    }
  }
}

/** In milliseconds, and NaN if the entry has no time. */
export function timeOf({ timestamp }: Fields): number {
  return Date.parse(asText(timestamp) ?? "");
}
