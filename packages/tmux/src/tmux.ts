import fs from "node:fs";
import { formatDuration } from "@warden/base";
import { findProcess } from "@warden/processes";
import { Connection, type Server } from "./connection.ts";
import { Deadline } from "./deadline.ts";
import { endServer } from "./end-server.ts";
import type { TmuxOptions } from "./options.ts";
import { LIST_PANES, PANE_FORMAT, type Pane, parsePane, parsePanes } from "./panes.ts";
import type { Reply } from "./reply-parser.ts";
import { ensureSocket } from "./socket.ts";
import { locateBinary } from "./start-server.ts";
import { silenceError, tmuxError } from "./tmux-error.ts";

// A probe that has waited this many timeouts is replaced, in case the client is at fault and not the server.
const PROBE_LIFE = 10;

/** warden's private tmux server. Every call has a deadline, and fails with `runtime_unavailable`. */
export class Tmux {
  /** Called when a server that had missed a deadline is heard from again. */
  onAnswer: () => void = () => {};
  private readonly connection: Connection;
  private readonly deadline: Deadline;

  constructor(private readonly options: TmuxOptions) {
    this.connection = new Connection(options);
    this.deadline = new Deadline(
      options.timeoutMs,
      (silentMs) =>
        silenceError(this.server?.process.pid, `has not answered for ${formatDuration(silentMs)}`),
      () => this.onAnswer(),
    );
  }

  get server(): Server | null {
    return this.connection.server;
  }

  get socket(): string {
    return this.options.dataDir.tmuxSocket;
  }

  get isWedged(): boolean {
    return this.deadline.silentMs !== null;
  }

  /** Throws if there is no server and no tmux to start one with. */
  assertInstalled(): void {
    if (!this.server) locateBinary(this.options);
  }

  /** `name` must be a generated one: tmux expands formats in it. False if the session was there already. */
  async newSession(name: string, argv: string[]): Promise<boolean> {
    const reply = await this.call(["new-session", "-d", "-s", name, "--", ...argv]);
    if (reply.lines[0]?.startsWith("duplicate session")) return false;
    expectOk(reply);
    return true;
  }

  async killPane({ id, session }: Pane): Promise<void> {
    // With its session, since a new server hands out the same pane ids again.
    const reply = await this.call(["kill-pane", "-t", `=${session}:.${id}`]);
    if (!reply.lines[0]?.startsWith("can't find")) expectOk(reply);
  }

  /** None if there is no such session. */
  async panesOf(session: string): Promise<Pane[]> {
    const reply = await this.call(["list-panes", "-s", "-t", `=${session}:`, "-F", PANE_FORMAT]);
    return reply.lines[0]?.startsWith("can't find") ? [] : expectOk(reply).map(parsePane);
  }

  async listPanes(): Promise<Pane[]> {
    await this.replaceStaleProbe();
    const rows = expectOk(await this.call(LIST_PANES));
    const server = await this.connection.refresh();
    if (server) await ensureSocket(this.options, server.process);
    try {
      return parsePanes(rows);
    } catch (error) {
      // Attaching afresh brings a lost sentinel back.
      this.connection.drop("its listing could not be trusted");
      throw error;
    }
  }

  /** Lets go of the server, and ends it if it is proven to hold nothing. */
  async close(): Promise<void> {
    const panes = this.server && !this.isWedged ? await this.listPanes().catch(() => null) : null;
    this.connection.close();
    if (!this.server || panes?.length !== 0) return;
    const { dataDir, table } = this.options;
    await endServer(dataDir, table);
    fs.rmSync(dataDir.tmuxSocket, { force: true });
  }

  private call(words: string[]): Promise<Reply> {
    return this.deadline.run(async () => (await this.connection.open()).send(words));
  }

  private async replaceStaleProbe(): Promise<void> {
    if ((this.deadline.silentMs ?? 0) < PROBE_LIFE * this.options.timeoutMs || !this.server) return;
    const server = await findProcess(this.options.table, this.server.process);
    if (!server?.stopped) this.connection.drop("the server does not answer");
  }
}

function expectOk({ ok, lines }: Reply): string[] {
  if (!ok) throw tmuxError(`tmux: ${lines.join(" ") || "it refused, and gave no reason"}`);
  return lines;
}
