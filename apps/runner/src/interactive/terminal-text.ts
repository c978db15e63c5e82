import { plainText } from "@warden/base";

// biome-ignore-start lint/suspicious/noControlCharactersInRegex: reading control characters is the point
const TOKEN =
  /\x1b\[([0-?]*)[ -/]*([@-~])|\x1b[\]PX^_k][^\x07\x1b]*(?:\x07|\x1b\\)|\x1b[ -/]*[0-~]|([^\x00-\x08\x0a-\x1f]+)|[\x00-\x1f]/g;
const UNFINISHED = /\x1b(?:\[[0-?]*[ -/]*|[\]PX^_k][^\x07\x1b]{0,4096}\x1b?|[ -/]*)$/;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: reading control characters is the point
const MAX_LINE = 64 * 1024;
const MAX_MOVE = 1000;

/**
 * Turns a terminal's bytes into text that can only be appended to: each line as it stood when the cursor left it.
 * An emulator would give the screen, which forgets.
 */
export class TerminalText {
  #unfinished = "";
  #cells: string[] = [];
  #column = 0;
  /** The part of the current line that has been given out already. */
  #given = "";

  /** Returns the lines that this completes. */
  write(chunk: string): string {
    const bytes = this.#unfinished + chunk;
    const end = UNFINISHED.exec(bytes)?.index ?? bytes.length;
    this.#unfinished = bytes.slice(end);
    let text = "";
    for (const [token, parameters, command, printable] of bytes.slice(0, end).matchAll(TOKEN)) {
      if (printable) for (const character of printable) this.#cells[this.#column++] = character;
      else if (command) text += this.#obey(command, parameters ?? "");
      else if (token === "\r") this.#column = 0;
      else if (token === "\b") this.#column = Math.max(0, this.#column - 1);
      if (token === "\n" || this.#column > MAX_LINE) text += this.#endLine();
    }
    return text;
  }

  /** What is new in the line under way, such as a prompt. A line that was rewritten starts afresh. */
  peek(): string {
    const line = plainText(Array.from(this.#cells, (cell) => cell ?? " ").join("")).trimEnd();
    if (line === "") return "";
    const news = line.startsWith(this.#given) ? line.slice(this.#given.length) : `\n${line}`;
    this.#given = line;
    return news;
  }

  /** Ends the line under way, if it has any text. */
  end(): string {
    const rest = this.peek();
    return this.#given === "" ? "" : rest + this.#endLine();
  }

  #endLine(): string {
    const rest = this.peek();
    this.#cells = [];
    this.#column = 0;
    this.#given = "";
    return `${rest}\n`;
  }

  #obey(command: string, parameters: string): string {
    const [first = 0, second = 0] = parameters
      .split(";")
      .map((each) => Math.min(Number(each) || 0, MAX_MOVE));
    const count = Math.max(1, first);
    if (command === "C") this.#column += count;
    else if (command === "D") this.#column = Math.max(0, this.#column - count);
    else if (command === "G") this.#column = count - 1;
    else if (command === "P") this.#cells.splice(this.#column, count);
    else if (command === "@") this.#cells.splice(this.#column, 0, ..." ".repeat(count));
    else if (command === "K" && first === 1) this.#cells.fill(" ", 0, this.#column + 1);
    else if (command === "K" || command === "J") this.#cells.splice(first === 0 ? this.#column : 0);
    else if ("ABEFHdf".includes(command)) {
      const column = "ABd".includes(command) ? this.#column : Math.max(0, second - 1);
      const text = this.end();
      this.#cells = [];
      this.#column = column;
      return text;
    }
    return "";
  }
}
