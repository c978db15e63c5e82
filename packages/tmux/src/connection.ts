import {
  findProcess,
  identityOf,
  killTree,
  markFor,
  type ProcessIdentity,
  shellMark,
} from "@warden/processes";
import { ControlClient } from "./control-client.ts";
import { findServer } from "./find-server.ts";
import { SENTINEL, SENTINEL_COMMAND, type TmuxOptions, tmuxEnvironment } from "./options.ts";
import { ensureSocket, reclaimSocket } from "./socket.ts";
import { startServer } from "./start-server.ts";
import { tmuxError } from "./tmux-error.ts";

export interface Server {
  process: ProcessIdentity;
  /** Runs the server's own build. Another build can see no panes, and not say why. */
  binary: string;
  version: string | null;
  descriptorLimit: number | null;
}

/** The server and the one client attached to it. Either is made again when it is needed and gone. */
export class Connection {
  server: Server | null = null;
  private client: ControlClient | null = null;
  private ready: Promise<ControlClient> | null = null;
  private isOpening = false;
  private isClosed = false;

  constructor(private readonly options: TmuxOptions) {}

  open(): Promise<ControlClient> {
    if (this.ready && (this.isOpening || this.client?.isOpen)) return this.ready;
    this.isOpening = true;
    this.ready = this.attach()
      .catch((error: unknown) => {
        this.drop("could not attach");
        throw error;
      })
      .finally(() => {
        this.isOpening = false;
      });
    return this.ready;
  }

  drop(why: string): void {
    this.client?.end(why);
  }

  close(): void {
    this.isClosed = true;
    this.drop("the daemon is stopping");
  }

  /** Looks again at the server's process, which an upgrade or a kill may have changed. */
  async refresh(): Promise<Server | null> {
    const { table, dataDir } = this.options;
    const known = this.server && (await findProcess(table, this.server.process));
    const found = known ?? findServer(dataDir, await table.list());
    this.server = found && {
      process: identityOf(table, found),
      binary: (await table.executable(found.pid)).pinned,
      version: known ? (this.server?.version ?? null) : null,
      descriptorLimit: known ? (this.server?.descriptorLimit ?? null) : null,
    };
    return this.server;
  }

  private async attach(): Promise<ControlClient> {
    const { options } = this;
    const { process, binary } = (await this.refresh()) ?? (await this.start());
    await ensureSocket(options, process);
    // The client of a daemon that was killed while the server stood still would stay attached for ever.
    const mark = markFor("tmux client", options.dataDir.root);
    await killTree(options.table, { mark, roots: [] }, { graceMs: 0 });
    this.assertWanted();

    // -N never starts a server. -A attaches to the sentinel, or makes it again if someone has killed it.
    const flags = ["-N", "-u", "-C", "-S", options.dataDir.tmuxSocket];
    const command = ["new-session", "-A", "-s", SENTINEL, "-f", "no-output", ...SENTINEL_COMMAND];
    const marked = ["-c", `${shellMark(mark)}; exec "$@"`, "sh", binary];
    const client = new ControlClient("/bin/sh", [...marked, ...flags, ...command], tmuxEnvironment(options));
    this.client = client;
    try {
      const attached = await client.attached;
      if (!attached.ok) throw tmuxError(`tmux: ${attached.lines.join(" ")}`);
      const { lines } = await client.send(["display-message", "-p", "#{pid} #{version}"]);
      const [pid, version = null] = lines[0]?.split(" ") ?? [];
      if (Number(pid) !== process.pid) {
        throw tmuxError(
          `the tmux socket leads to pid ${pid}, and not to warden's server (pid ${process.pid})`,
        );
      }
      const { descriptorLimit } = await options.table.usage(process.pid);
      this.server = { process, binary, version, descriptorLimit };
      return client;
    } catch (error) {
      // The server is alive, so the socket may be stale or another's. The next attempt finds the server's own.
      await reclaimSocket(options, process);
      throw error;
    }
  }

  private async start(): Promise<Server> {
    this.assertWanted();
    const said = await startServer(this.options);
    const server = await this.refresh();
    if (!server) throw tmuxError(`tmux did not start a server${said ? `: ${said}` : ", and gave no reason"}`);
    return server;
  }

  private assertWanted(): void {
    if (this.isClosed) throw tmuxError("tmux: the daemon is stopping");
  }
}
