import { SYSTEM_PATH } from "@warden/processes";
import { escapeBytes } from "./command-line.ts";
import { runOnce } from "./run-once.ts";
import { tmuxError } from "./tmux-error.ts";

export interface PaneAddress {
  /** The build that runs the server. */
  binary: string;
  socket: string;
  session: string;
}

export interface PaneScreen {
  lines: string[];
  cursor: { x: number; y: number; isVisible: boolean };
  isAttached: boolean;
}

const DEADLINE_MS = 30_000;

/** One pane, for the runner that lives in it. No text ever becomes part of a tmux command. */
export class PaneDriver {
  private readonly target: string[];

  private constructor(
    private readonly address: PaneAddress,
    paneId = "",
  ) {
    this.target = ["-t", `=${address.session}:${paneId && `.${paneId}`}`];
  }

  /** The pane whose top process is `pid`. The session alone would name whichever pane a person has made active. */
  static async of(address: PaneAddress, pid: number): Promise<PaneDriver> {
    const session = new PaneDriver(address);
    const listing = await session.run([
      ["list-panes", "-s", ...session.target, "-F", "#{pane_pid} #{pane_id}"],
    ]);
    const id = new RegExp(`^${pid} (%\\d+)$`, "m").exec(listing)?.[1];
    if (!id) throw tmuxError("tmux does not list the run's pane");
    return new PaneDriver(address, id);
  }

  /** From now on, every byte that the pane is sent is written to the named pipe `fifo`. */
  async pipeTo(fifo: string): Promise<void> {
    // tmux expands `#` and `%` in the command before sh reads it.
    const escaped = fifo.replace(/[^\w/.-]/gu, escapeBytes);
    const copy = `umask 077; PATH=${SYSTEM_PATH}:$PATH; exec cat >"$(printf '${escaped}')"`;
    await this.run([["pipe-pane", ...this.target, copy]]);
  }

  async look(): Promise<PaneScreen> {
    const facts = "#{cursor_x} #{cursor_y} #{cursor_flag} #{session_attached}";
    const output = await this.run([
      ["display-message", "-p", ...this.target, facts],
      ["capture-pane", "-p", ...this.target],
    ]);
    const [first = "", ...lines] = output.split("\n");
    if (!/^\d+ \d+ \d \d+$/.test(first)) throw tmuxError("tmux did not describe the pane");
    const [x = 0, y = 0, visible, clients] = first.split(" ").map(Number);
    return { lines, cursor: { x, y, isVisible: visible === 1 }, isAttached: clients !== 0 };
  }

  /** As one bracketed paste, if the program has asked for those. */
  async paste(text: string): Promise<void> {
    const buffer = ["-b", this.address.session];
    const paste = ["paste-buffer", "-p", "-d", ...buffer, ...this.target];
    await this.run([["load-buffer", ...buffer, "-"], this.leaveCopyMode(), paste], text);
  }

  /** Puts the text on the clipboard of each terminal that is attached. It stays in no buffer of tmux's. */
  async copy(text: string): Promise<void> {
    const clients = await this.run([["list-clients", ...this.target, "-F", "#{client_name}"]]);
    const buffer = ["-b", `${this.address.session}-copy`];
    for (const client of clients.split("\n").filter(Boolean))
      await this.run(
        [
          ["load-buffer", "-w", "-t", client, ...buffer, "-"],
          ["delete-buffer", ...buffer],
        ],
        text,
      );
  }

  async press(key: string): Promise<void> {
    await this.run([this.leaveCopyMode(), ["send-keys", ...this.target, key]]);
  }

  // In copy mode a key goes to tmux, and a paste loses its brackets.
  private leaveCopyMode(): string[] {
    return ["copy-mode", "-q", ...this.target];
  }

  private async run(commands: string[][], input?: string): Promise<string> {
    const { binary, socket } = this.address;
    const words = commands.flatMap((command, index) => (index === 0 ? command : [";", ...command]));
    const { ok, output } = await runOnce(
      [binary, "-N", "-u", "-S", socket, ...words],
      {},
      DEADLINE_MS,
      input,
    );
    if (!ok) throw tmuxError(`tmux: ${output}`);
    return output;
  }
}
