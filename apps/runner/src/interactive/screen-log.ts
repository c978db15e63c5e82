import { StringDecoder } from "node:string_decoder";
import type { Journal } from "../record/journal.ts";
import type { Terminal } from "./terminal.ts";
import { TerminalText } from "./terminal-text.ts";

const QUIET_MS = 300;

/** Copies what the terminal is sent into the run's output, as readable text. */
export class ScreenLog {
  readonly #terminal: Terminal;
  readonly #journal: Journal;
  readonly #decoder = new StringDecoder();
  readonly #text = new TerminalText();
  #readAt = 0;

  constructor(terminal: Terminal, journal: Journal) {
    this.#terminal = terminal;
    this.#journal = journal;
  }

  /** False once there is nothing more that it can copy. */
  copySome(): boolean {
    const chunk = this.#terminal.readOn(this.#decoder);
    if (chunk !== "") this.#readAt = Date.now();
    const isQuiet = Date.now() - this.#readAt > QUIET_MS;
    this.#append(isQuiet ? this.#text.peek() : this.#text.write(chunk));
    return chunk !== "";
  }

  copyAll(): void {
    while (this.copySome());
    this.#append(this.#text.end());
  }

  #append(text: string): void {
    if (text !== "") this.#journal.output(text);
  }
}
