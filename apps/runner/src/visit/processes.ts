import type { ChildProcess } from "node:child_process";
import fs from "node:fs";
import { constants } from "node:os";
import { isatty } from "node:tty";
import { messageOf } from "@warden/base";
import {
  identityOf,
  membersOf,
  type ProcessIdentity,
  SYSTEM_PATH,
  shellMark,
  signalProcess,
  systemTable,
} from "@warden/processes";
import { type AttemptFolder, writeVisitProcesses } from "@warden/run-folder";
import type { Site } from "../attempt.ts";
import { launchOnHost, type Streams } from "../process/launch.ts";

/** The caller passes the first two on. A terminal sends the others to this process and to the command alike. */
const SIGNALS = ["SIGTERM", "SIGHUP", "SIGINT", "SIGQUIT"] as const;
type Signal = (typeof SIGNALS)[number];

/** As a shell has it. */
const NOT_STARTED = 127;

/** Starts a visit's processes one after another, tells the daemon which they are, and passes signals on to them. */
export class VisitProcesses {
  /** Set once a signal has come, after which nothing more is to be started. */
  signalledCode: number | null = null;
  readonly #table = systemTable();
  readonly #known: ProcessIdentity[] = [];
  #current: { site: Site; child: ChildProcess } | null = null;

  private constructor(private readonly folder: AttemptFolder) {}

  static async open(folder: AttemptFolder): Promise<VisitProcesses> {
    const processes = new VisitProcesses(folder);
    for (const signal of SIGNALS) process.on(signal, () => void processes.#passOn(signal).catch(() => {}));
    await processes.#note(process.pid);
    return processes;
  }

  /** Gives its exit code. One that runs `aside` takes none of the command's input, and writes only to standard error. */
  async run(site: Site, argv: string[], mode: "aside" | "own" = "own"): Promise<number> {
    const streams: Streams = mode === "aside" ? ["ignore", 2, 2] : [0, 1, 2];
    try {
      const { child, code } = await this.#start(site, argv, streams);
      this.#current = { site, child };
      // With a full disk, this process's own entry still holds the workspace.
      if (child.pid !== undefined) await this.#note(child.pid).catch(() => {});
      return await code;
    } catch (error) {
      this.say(messageOf(error));
      return NOT_STARTED;
    } finally {
      this.#current = null;
    }
  }

  /** `process.stderr` would make a pipe that the command shares non-blocking. */
  say(text: string): void {
    try {
      fs.writeSync(2, `warden: ${text}${isatty(2) ? "\r" : ""}\n`);
    } catch {
      // The terminal has been closed.
    }
  }

  async #start(
    site: Site,
    argv: string[],
    streams: Exclude<Streams, "pipe">,
  ): Promise<{ child: ChildProcess; code: Promise<number> }> {
    const { task, env, folder } = site;
    // On the host it bears no mark, so that an editor or a server that the person starts is never ended for them.
    if (!task.box) {
      const { child, exited } = await launchOnHost({ ...task, mark: "" }, argv, env, { stdio: streams });
      return { child, code: exited.then(({ code }) => code) };
    }
    const { enclose } = await import("../sandbox/enclosure.ts");
    const seen = streams[0] === "ignore" || task.interactive ? streams : "pipe";
    const enclosure = enclose(site, task.box, argv, env, seen);
    const marked = ["/bin/sh", "-c", `${shellMark(task.mark)}; exec "$@"`, "sh", ...enclosure.argv];
    const stdio = [...streams, ...enclosure.channels];
    const { child, exited } = await launchOnHost(
      { ...task, cwd: folder.dir },
      marked,
      { PATH: SYSTEM_PATH },
      { stdio },
    );
    const code = enclosure.attend(child).then(async (failure) => {
      if (failure) this.say(failure.detail);
      return (await exited).code;
    });
    return { child, code };
  }

  async #note(pid: number): Promise<void> {
    const found = await this.#table.inspect(pid);
    if (found) this.#known.push(identityOf(this.#table, found));
    writeVisitProcesses(this.folder, this.#known);
  }

  async #passOn(signal: Signal): Promise<void> {
    this.signalledCode = 128 + constants.signals[signal];
    if (!this.#current) return;
    const { site, child } = this.#current;
    const table = this.#table;
    if (site.task.box?.engine.kind === "bwrap") {
      // bwrap passes no signal on, and what it encloses is out of the terminal's reach.
      const members = membersOf({ mark: site.task.mark, roots: [] }, await table.list(), table.bootId());
      for (const member of members) await signalProcess(table, identityOf(table, member), signal);
    } else if (signal === "SIGTERM" || signal === "SIGHUP" || !(await this.#hasTerminal())) {
      child.kill(signal);
    }
  }

  async #hasTerminal(): Promise<boolean> {
    return (await this.#table.inspect(process.pid))?.hasTerminal ?? false;
  }
}
