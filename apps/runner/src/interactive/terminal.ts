import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import type { StringDecoder } from "node:string_decoder";
import { setTimeout as sleep } from "node:timers/promises";
import { isatty } from "node:tty";
import { awakeMs } from "@warden/async";
import { systemTable } from "@warden/processes";
import { TERMINAL_FD } from "@warden/run-folder";
import { PaneDriver } from "@warden/tmux";
import type { Attempt } from "../attempt.ts";
import { type Launched, launch } from "../process/launch.ts";
import { openOutputPipe } from "../record/output-pipe.ts";
import { ClipboardRelay } from "./clipboard.ts";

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
  readonly #clipboard: ClipboardRelay | null;
  #offset: number;
  #received = 0;
  /** The latest bytes, while the end mark is awaited. */
  #tail: string | null = null;

  private constructor(attempt: Attempt, pane: PaneDriver) {
    this.#attempt = attempt;
    this.pane = pane;
    this.#clipboard = attempt.task.sandbox || attempt.task.box ? null : new ClipboardRelay(pane);
    this.#offset = this.#fileSize;
  }

  /** The pipe is in place before anything is started, so that the first byte is kept. */
  static async open(attempt: Attempt): Promise<Terminal> {
    const { task, folder } = attempt;
    const table = systemTable();
    const script = await table.inspect(process.ppid);
    if (!task.pane || !script) throw new Error("an interactive run needs a tmux pane, and this has none");
    // The script's parent is the server, whose clients must be of its own build.
    const { pinned: binary } = await table.executable(script.parent);
    const terminal = new Terminal(attempt, await PaneDriver.of({ ...task.pane, binary }, script.pid));
    // The bytes come through this process, since a copier of tmux's would end without a word on a full disk.
    openOutputPipe(folder.pipe, (bytes) => terminal.#receive(bytes)).release();
    process.once("exit", () => fs.rmSync(folder.pipe, { force: true }));
    await terminal.pane.pipeTo(folder.pipe);
    // Keys typed in the pane signal this process too.
    for (const signal of ["SIGINT", "SIGQUIT"]) process.on(signal, () => {});
    // After Ctrl-Z a harness waits for `fg`, and there is no shell to type that in.
    process.on("SIGTSTP", () => setTimeout(() => process.kill(0, "SIGCONT"), SUSPENSION_MS).unref());
    return terminal;
  }

  /** It grows whenever the work draws. */
  get size(): number {
    return this.#received;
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
    const bytes = this.#read(this.#offset, Math.min(CHUNK_BYTES, this.#fileSize - this.#offset));
    this.#offset += bytes.length;
    return decoder.write(bytes);
  }

  /** tmux drops what it has not read when a pane ends, so this waits until a last mark has come through. */
  async drain(): Promise<void> {
    const { journal, supervisor } = this.#attempt;
    this.#tail = "";
    // A process of its own, because a write blocks while tmux is stuck.
    const writer = spawn("/bin/sh", ["-c", 'printf %s "$0"', END_MARK], {
      stdio: ["ignore", TERMINAL_FD, "ignore"],
    });
    const exited = once(writer, "exit").catch(() => {});
    const deadline = awakeMs() + END_PATIENCE_MS;
    while (this.#tail !== null && !this.isGone && awakeMs() < deadline) await sleep(10);
    writer.kill("SIGKILL");
    await exited;
    // The readable log is made from the file, so the file must be whole first.
    await journal.drain(() => supervisor.isSignalled);
  }

  get #fileSize(): number {
    return fs.statSync(this.#attempt.folder.run.terminal, { throwIfNoEntry: false })?.size ?? 0;
  }

  #receive(bytes: Buffer): void {
    this.#received += bytes.length;
    this.#attempt.journal.terminalOutput(bytes);
    this.#clipboard?.read(bytes);
    if (this.#tail === null) return;
    const latest = this.#tail + bytes.toString("latin1");
    this.#tail = latest.includes(END_MARK) ? null : latest.slice(-END_MARK.length);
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
