import { execFile } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { badInput, formatDuration, messageOf } from "@warden/base";
import { type DataDir, locateDataDir } from "@warden/base/data-dir";
import { Client, nodeTransport } from "@warden/client";
import {
  findProcess,
  identityOf,
  markFor,
  type ProcessIdentity,
  shellMark,
  signalProcess,
  systemTable,
} from "@warden/processes";
import type { BodyInputOf, HealthReport, Run } from "@warden/protocol";
import { ensure } from "./step.ts";

/** Long enough for a busy machine. Only a step that fails waits it out. */
const PATIENCE_MS = 60_000;
const POLL_MS = 100;

export interface CommandResult {
  code: number | null;
  stdout: string;
  stderr: string;
}

/** A throwaway installation, with its own data directory, home, temporary folder and tmux server. */
export class DrillFleet {
  readonly folder = makeFolder();
  readonly dataDir: DataDir = locateDataDir(this.file("data"));
  readonly table = systemTable();
  /** Borne by the daemon and by each command, so that they can be found whatever state they are in. */
  readonly mark = markFor("drill", this.folder);
  readonly client = new Client(nodeTransport({ kind: "socket", dataDir: this.dataDir }), "cli");
  /** The runs that go on through every fault, as they were when they had started. */
  witnesses: Run[] = [];
  /** The closed runs, as they were before the store was damaged. */
  records: Run[] = [];
  private env: NodeJS.ProcessEnv = { ...process.env, HOME: this.folder, TMPDIR: this.folder };

  constructor(
    private readonly launcher: string,
    private tmux: string,
    private readonly stopped: AbortSignal,
  ) {}

  file(name: string): string {
    return path.join(this.folder, name);
  }

  /** Runs a command as an operator would type it. */
  warden(...args: string[]): Promise<CommandResult> {
    this.stopped.throwIfAborted();
    const command = [process.execPath, this.launcher, "--data-dir", this.dataDir.root, ...args];
    const marked = ["-c", `${shellMark(this.mark)}; exec "$@"`, "sh", ...command];
    const options = { env: this.env, cwd: this.folder, signal: this.stopped, timeout: PATIENCE_MS };
    return new Promise((resolve) => {
      const child = execFile("/bin/sh", marked, options, (_error, stdout, stderr) =>
        resolve({ code: child.exitCode, stdout, stderr }),
      );
    });
  }

  /** Gives the standard output of a command that must exit with `code`. */
  async expect(code: number, ...args: string[]): Promise<string> {
    const result = await this.warden(...args);
    const how = result.code === null ? "did not finish" : `exited with ${result.code}, and not ${code}`;
    ensure(result.code === code, `\`warden ${args.join(" ")}\` ${how}${reasonIn(result.stderr)}`);
    return result.stdout;
  }

  /** From the next daemon on, this is the tmux of the config and the first on PATH. */
  replaceTmux(program: string): void {
    this.tmux = program;
    this.env = { ...this.env, PATH: `${path.dirname(program)}:${this.env.PATH}` };
  }

  async startDaemon(): Promise<void> {
    fs.mkdirSync(this.dataDir.root, { recursive: true, mode: 0o700 });
    fs.writeFileSync(this.dataDir.config, JSON.stringify({ autostart: false, tmux: { binary: this.tmux } }));
    // With an address of its own, a daemon is never started through a service.
    await this.expect(0, "daemon", "start", "--addr", "127.0.0.1:0");
  }

  async stopDaemon(): Promise<void> {
    await this.expect(0, "daemon", "stop");
  }

  /** Dispatches a shell script, which runs in the drill's folder. */
  dispatch(name: string, script: string, options: BodyInputOf<"dispatch"> = {}): Promise<Run> {
    const body = { name, command: ["/bin/sh", "-c", script], cwd: this.folder, ...options };
    return this.client.call("dispatch", { body, signal: this.stopped });
  }

  show({ id }: Run): Promise<Run> {
    return this.client.call("getRun", { id, signal: this.stopped });
  }

  health(): Promise<HealthReport> {
    return this.client.call("health", { signal: this.stopped });
  }

  /** A run that has already ended counts too. */
  started(run: Run): Promise<Run> {
    return this.when(run, "starts", ({ state, ended_at }) => state === "running" || ended_at !== null);
  }

  closed(run: Run): Promise<Run> {
    return this.when(run, "ends", ({ ended_at }) => ended_at !== null);
  }

  /** Polls until `look` gives something. `what` says what is awaited, as in "the run ends". */
  async until<Found>(what: string, look: () => Promise<Found | false | null | undefined>): Promise<Found> {
    for (const deadline = performance.now() + PATIENCE_MS; performance.now() < deadline; ) {
      const found = await look();
      if (found) return found;
      await sleep(POLL_MS, null, { signal: this.stopped });
    }
    throw new Error(
      `it was not seen within ${formatDuration(PATIENCE_MS)} that ${what}${await this.faults()}`,
    );
  }

  async identify(pid: number | null): Promise<ProcessIdentity> {
    const found = pid === null ? null : await this.table.inspect(pid);
    ensure(found, `the daemon named a process (pid ${pid}) that does not exist`);
    return identityOf(this.table, found);
  }

  signal(target: ProcessIdentity, signal: NodeJS.Signals): Promise<void> {
    return signalProcess(this.table, target, signal);
  }

  async isGone(target: ProcessIdentity): Promise<boolean> {
    return (await findProcess(this.table, target)) === null;
  }

  private when(run: Run, what: string, holds: (run: Run) => boolean): Promise<Run> {
    return this.until(`the run "${run.name}" ${what}`, async () => {
      const now = await this.show(run);
      return holds(now) && now;
    });
  }

  /** The daemon's log goes with the folder, so what it knows of a failure goes in the report. */
  private async faults(): Promise<string> {
    const checks = (await this.health().catch(() => null))?.checks ?? [];
    const failing = checks.filter(({ status }) => status === "fail");
    return failing.map(({ name, detail }) => `; ${name}: ${detail}`).join("");
  }
}

function makeFolder(): string {
  try {
    return fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "warden-drill-")));
  } catch (error) {
    throw badInput(
      `the drill cannot make its folder: ${messageOf(error)}`,
      "set TMPDIR to a folder of yours",
    );
  }
}

function reasonIn(stderr: string): string {
  const reason = /^warden: (.*)$/m.exec(stderr)?.[1];
  return reason ? `: ${reason}` : "";
}
