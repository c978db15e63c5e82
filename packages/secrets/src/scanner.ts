/** `mark` puts `[redacted]` for a secret. `stars` puts a star for each character, so that offsets stay valid. */
export type Style = "mark" | "stars";

export const MARK = "[redacted]";

/** Replaces strings in a text that comes in chunks. The result is the same wherever the text is split. */
export class Scanner {
  #held = "";
  /** How much of the held text belongs to a secret that has been replaced already. */
  #replaced = 0;

  constructor(
    private readonly spellings: string[],
    private readonly style: Style = "mark",
  ) {}

  write(chunk: string): string {
    const text = this.#held + chunk;
    return this.#release(text, unfinishedAt(text, this.spellings));
  }

  end(chunk = ""): string {
    const text = this.#held + chunk;
    return this.#release(text, text.length);
  }

  #release(text: string, cut: number): string {
    let result = "";
    let position = this.#replaced;
    for (const [start, end] of matchesIn(text, this.spellings)) {
      if (start >= cut || end <= position) continue;
      result += text.slice(position, start);
      // Secrets that overlap share one mark.
      if (this.style === "stars") result += "*".repeat(end - Math.max(start, position));
      else if (start >= position) result += MARK;
      position = end;
    }
    this.#held = text.slice(cut);
    this.#replaced = Math.max(0, position - cut);
    return result + text.slice(position, cut);
  }
}

/** Where the longest end of the text begins that more text could make a secret. It is the text's length if none could. */
export function unfinishedAt(text: string, spellings: string[]): number {
  let earliest = text.length;
  for (const spelling of spellings) {
    const first = spelling.charAt(0);
    let at = text.indexOf(first, text.length - spelling.length + 1);
    while (at !== -1 && at < earliest && !spelling.startsWith(text.slice(at)))
      at = text.indexOf(first, at + 1);
    if (at !== -1) earliest = Math.min(earliest, at);
  }
  return earliest;
}

export function matchesIn(text: string, spellings: string[]): [start: number, end: number][] {
  const matches: [number, number][] = [];
  for (const spelling of spellings) {
    for (let at = text.indexOf(spelling); at !== -1; at = text.indexOf(spelling, at + 1))
      matches.push([at, at + spelling.length]);
  }
  return matches.sort(([a], [b]) => a - b);
}
