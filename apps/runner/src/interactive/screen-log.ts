import fs from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { PRIVATE_FILE } from "@warden/files";
import type { Hide } from "@warden/protocol";
import type { Terminal } from "./terminal.ts";
import { TerminalText } from "./terminal-text.ts";

const QUIET_MS = 300;

/** Copies what the terminal is sent into the run's output, as readable text. */
export class ScreenLog {
  readonly #terminal: Terminal;
  readonly #file: string;
  readonly #hide: Hide;
  readonly #decoder = new StringDecoder();
  readonly #text = new TerminalText();
  /** What a full disk has refused. Nothing more is read until it is written. */
  #waiting = "";
  #readAt = 0;

  constructor(terminal: Terminal, file: string, hide: Hide) {
    this.#terminal = terminal;
    this.#file = file;
    this.#hide = hide;
  }

  /** False once there is nothing more that it can copy. */
  copySome(): boolean {
    if (!this.#append("")) return false;
    const chunk = this.#terminal.readOn(this.#decoder);
    if (chunk !== "") this.#readAt = Date.now();
    const isQuiet = Date.now() - this.#readAt > QUIET_MS;
    return this.#append(isQuiet ? this.#text.peek() : this.#text.write(chunk)) && chunk !== "";
  }

  copyAll(): void {
    while (this.copySome());
    this.#append(this.#text.end());
  }

  #append(text: string): boolean {
    this.#waiting += this.#hide(text);
    try {
      if (this.#waiting !== "") fs.appendFileSync(this.#file, this.#waiting, { mode: PRIVATE_FILE });
    } catch {
      return false;
    }
    this.#waiting = "";
    return true;
  }
}
