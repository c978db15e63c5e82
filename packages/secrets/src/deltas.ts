import type { Redactor } from "./redactor.ts";
import { MARK, matchesIn, unfinishedAt } from "./scanner.ts";

const IS_UNFINISHED = /"(delta|partial\w*)":/;
/** Ordinary words end in shorter starts of a secret all the time, and so few characters give nothing away. */
const MIN_START = 4;
const MAX_OPEN_STARTS = 32;

/**
 * Redacts lines of JSON in which a text arrives piece by piece: as a `delta` at a time, or as a `partial` copy that
 * grows. Each line is given back at once, so what may be the start of a secret is redacted without waiting for the rest.
 */
export class DeltaRedactor {
  /** The ends of recent deltas that may begin a secret. There are several, since texts can arrive side by side. */
  #openStarts: string[] = [];

  constructor(private readonly redactor: Redactor) {}

  line(line: string): string {
    if (this.redactor.spellings.length === 0 || !IS_UNFINISHED.test(line)) return this.redactor.text(line);
    return this.redactor.text(this.#withoutPieces(line));
  }

  #withoutPieces(line: string): string {
    let isChanged = false;
    const revive = (key: string, value: unknown): unknown => {
      if (typeof value !== "string") return value;
      const kept = key === "delta" ? this.#delta(value) : this.#partial(value);
      isChanged ||= kept !== value;
      return kept;
    };
    try {
      const message: unknown = JSON.parse(line, revive);
      return isChanged ? JSON.stringify(message) : line;
    } catch {
      return line;
    }
  }

  #partial(text: string): string {
    const whole = this.redactor.text(text);
    const start = unfinishedAt(whole, this.redactor.spellings);
    return whole.length - start < MIN_START ? whole : whole.slice(0, start) + MARK;
  }

  #delta(delta: string): string {
    const { spellings } = this.redactor;
    // What lies between these two is no part of a secret that reaches into another delta.
    let [from, to] = [0, delta.length];
    const opened: string[] = [];
    const waiting: string[] = [];
    for (const before of ["", ...this.#openStarts]) {
      const text = before + delta;
      const ends = matchesIn(text, spellings).flatMap(([start, end]) => (start < before.length ? end : []));
      from = Math.max(from, ...ends.map((end) => end - before.length));
      const start = unfinishedAt(text, spellings);
      if (text.length - start >= MIN_START) to = Math.min(to, Math.max(0, start - before.length));
      opened.push(text.slice(start));
      if (ends.length === 0 && start >= before.length) waiting.push(before);
    }
    this.#openStarts = [...new Set([...opened, ...waiting])].filter(Boolean).slice(0, MAX_OPEN_STARTS);
    if (from >= to) return delta && MARK;
    const whole = to < delta.length ? this.#partial(delta.slice(from)) : delta.slice(from);
    return (from > 0 ? MARK : "") + whole;
  }
}
