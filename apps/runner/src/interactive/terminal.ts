import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import type { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";
import { isatty } from "node:tty";
import { systemTable } from "@warden/processes";
import { TERMINAL_FD } from "@warden/run-folder";
import { PaneDriver } from "@warden/tmux";
import type { Attempt } from "../attempt.ts";
import { type Launched, launch } from "../process/launch.ts";

// A command that no terminal knows, and so none shows.
const END_MARK = "\x1b]7770;end\x07";
const END_PATIENCE_MS = 5000;
const SUSPENSION_MS = 200;
const CHUNK_BYTES = 4 * 1024 * 1024;
/** They describe the caller's terminal, and the work has another. */
const CALLERS_TERMINAL = ["COLUMNS", "LINES", "TERM_PROGRAM_VERSION", "TERMCAP", "STY", "GPG_TTY"];

/** The pane that this runner lives in, and the file that has all that was written to it. */
export class Terminal {
  readonly pane: PaneDriver;
  readonly #attempt: Attempt;
  #offset: number;

  private constructor(attempt: Attempt, pane: PaneDriver) {
    this.#attempt = attempt;
    this.pane = pane;
    this.#offset = this.size;
  }

  /** The pipe is in place before anything is started, so that the first byte is kept. */
  static async open(attempt: Attempt): Promise<Terminal> {
    const { task, folder } = attempt;
    const table = systemTable();
    const script = await table.inspect(process.ppid);
    if (!task.pane || !script) throw new Error("an interactive run needs a tmux pane, and this has none");
    // The script's parent is the server, whose clients must be of its own build.
    const { pinned: binary } = await table.executable(script.parent);
    const terminal = new Terminal(attempt, new PaneDriver({ ...task.pane, binary }));
    await terminal.pane.pipeTo(folder.run.terminal);
    // Keys typed in the pane signal this process too.
    for (const signal of ["SIGINT", "SIGQUIT"]) process.on(signal, () => {});
    // After Ctrl-Z a harness waits for `fg`, and there is no shell to type that in.
    process.on("SIGTSTP", () => setTimeout(() => process.kill(0, "SIGCONT"), SUSPENSION_MS).unref());
    return terminal;
  }

  /** It grows whenever the work draws. */
  get size(): number {
    return fs.statSync(this.#attempt.folder.run.terminal, { throwIfNoEntry: false })?.size ?? 0;
  }

  get isGone(): boolean {
    return !isatty(TERMINAL_FD);
  }

  launch(argv: string[], added: Record<string, string> = {}): Promise<Launched> {
    const { env } = this.#attempt;
    const kept = Object.entries(env).filter(([name]) => !CALLERS_TERMINAL.includes(name));
    // Every system has this description of a terminal, which is not so of tmux's own.
    const own = { ...Object.fromEntries(kept), TERM: "screen-256color", TERM_PROGRAM: "tmux", ...added };
    return launch(this.#attempt, argv, own, [TERMINAL_FD, TERMINAL_FD, TERMINAL_FD]);
  }

  /** Some of what has been written since the last call; "" only if there is nothing. */
  readOn(decoder: StringDecoder): string {
    const bytes = this.#read(this.#offset, Math.min(CHUNK_BYTES, this.size - this.#offset));
    this.#offset += bytes.length;
    return decoder.write(bytes);
  }

  /** tmux drops what it has not read when a pane ends, so this waits until a last mark has come through. */
  async drain(): Promise<void> {
    const from = this.size;
    // A process of its own, because a write blocks while tmux is stuck.
    const writer = spawn("/bin/sh", ["-c", 'printf %s "$0"', END_MARK], {
      stdio: ["ignore", TERMINAL_FD, "ignore"],
    });
    const exited = once(writer, "exit").catch(() => {});
    const hasCome = (): boolean =>
      this.size > from && this.#read(Math.max(from, this.size - 4096), 4096).includes(END_MARK);
    const deadline = Date.now() + END_PATIENCE_MS;
    while (!hasCome() && !this.isGone && Date.now() < deadline) await sleep(10);
    writer.kill("SIGKILL");
    await exited;
  }

  #read(position: number, length: number): Buffer {
    if (length <= 0) return Buffer.alloc(0);
    const fd = fs.openSync(this.#attempt.folder.run.terminal, "r");
    try {
      const buffer = Buffer.allocUnsafe(length);
      return buffer.subarray(0, fs.readSync(fd, buffer, 0, length, position));
    } finally {
      fs.closeSync(fd);
    }
  }
}
