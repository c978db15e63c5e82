import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@warden/base";
import { readIfPresent } from "@warden/files";
import { identityOf, killTree, systemTable } from "@warden/processes";
import { FOR_SWITCH, type RunnerOutcome } from "@warden/run-folder";

export type Failure = NonNullable<RunnerOutcome["failure"]>;

const SWITCHED = "it was stopped for a switch between headless and the terminal";
const GRACE_MS = 5000;
const OWN_SIGNAL_WAIT_MS = 250;
const SHUTDOWN_WAIT_MS = 2000;
const ENDED_BY_HUP_OR_TERM = [129, 143];

/** Ends the attempt's processes, and knows why they ended. */
export class Supervisor {
  /** Asked when time runs out. It returns true if the work is done, and it ends what is left by itself. */
  endIfDone: (() => boolean) | null = null;
  /** Called when the work is to stop, before its processes are signalled. */
  onStop: (() => void) | null = null;
  readonly #mark: string;
  readonly #stopFile: string;
  readonly #onError: (text: string) => void;
  readonly #script = process.ppid;
  #limitReached: Failure | null = null;
  /** The time limit, if it passed when the work was done already. */
  #overdue: Failure | null = null;
  #signal: "SIGTERM" | "SIGHUP" | null = null;
  #sweeping: Promise<void> | null = null;

  constructor(mark: string, stopFile: string, onError: (text: string) => void) {
    this.#mark = mark;
    this.#stopFile = stopFile;
    this.#onError = onError;
    process.on("SIGTERM", () => this.#onTerm());
    process.on("SIGHUP", () => this.hangUp());
    // The work shares this process group, and Node's default is to open a debugger's port.
    process.on("SIGUSR1", () => {});
  }

  get isSignalled(): boolean {
    return this.#signal !== null;
  }

  get limitReached(): Failure | null {
    return this.#limitReached;
  }

  get isCancelled(): boolean {
    return fs.existsSync(this.#stopFile);
  }

  /** It is cancelled only so that the next attempt can go on in a terminal, or out of one. */
  get isSwitching(): boolean {
    return readIfPresent(this.#stopFile) === FOR_SWITCH;
  }

  /** Nothing new may be started. */
  get isStopping(): boolean {
    return this.isSignalled || this.#limitReached !== null;
  }

  /** Ends the work at once, and leaves the attempt interrupted. */
  hangUp(): void {
    this.#signal = "SIGHUP";
    void this.sweep();
  }

  /** Stops the work at a limit. The first one reached is the outcome. */
  stop(failure: Failure): void {
    if (failure.reason === "timed_out" && this.endIfDone?.()) {
      this.#overdue = failure;
      return;
    }
    this.#limitReached ??= failure;
    this.onStop?.();
    void this.sweep();
  }

  /** The work is done and more is to follow it, so the time limit holds again. */
  goOn(): void {
    this.endIfDone = null;
    if (this.#overdue) this.stop(this.#overdue);
  }

  /** A shutdown signals processes one by one, and may have reached the work first. */
  async awaitOwnSignal(exitCode: number | null): Promise<void> {
    if (!this.isStopping && ENDED_BY_HUP_OR_TERM.includes(exitCode ?? 0)) await sleep(OWN_SIGNAL_WAIT_MS);
  }

  /** Ends every process of the attempt but this one and its script. */
  sweep(): Promise<void> {
    this.#sweeping ??= this.#killOthers()
      .catch((error) => this.#onError(`some processes could not be ended: ${messageOf(error)}`))
      .finally(() => {
        this.#sweeping = null;
      });
    return this.#sweeping;
  }

  /** The attempt's outcome, given how its work ended. Null if it was interrupted. */
  async judge(ended: RunnerOutcome, isCommand: boolean): Promise<RunnerOutcome | null> {
    await this.awaitOwnSignal(ended.exitCode);
    if (this.#signal === "SIGHUP") return null;
    const { isCancelled } = this;
    if (this.#signal === "SIGTERM" && !isCancelled && !(isCommand && (await paneOutlivesTerm()))) return null;
    if (this.#limitReached?.reason === "spawn_failed") return { exitCode: null, failure: this.#limitReached };
    if (this.#limitReached) return { ...ended, failure: this.#limitReached };
    // What a cancel made of the work is no fault of the work's.
    if (this.isSwitching) return { ...ended, failure: { reason: "operator", detail: SWITCHED } };
    if (isCancelled && ended.failure)
      return { ...ended, failure: { reason: "operator", detail: "it was cancelled" } };
    return ended;
  }

  #onTerm(): void {
    this.#signal ??= "SIGTERM";
    this.onStop?.();
    // A cancel has its own grace time and its own KILL. Anyone else may have signalled this process alone.
    if (!this.isCancelled) setTimeout(() => void this.sweep(), GRACE_MS).unref();
  }

  async #killOthers(): Promise<void> {
    const table = systemTable();
    const self = await table.inspect(process.pid);
    await killTree(
      table,
      { mark: this.#mark, roots: self ? [identityOf(table, self)] : [] },
      { graceMs: () => (this.#signal === "SIGHUP" ? 0 : GRACE_MS), spare: [this.#script] },
    );
  }
}

/** A machine that goes down takes tmux with it. A command's own `kill 0` reaches only this process group. */
async function paneOutlivesTerm(): Promise<boolean> {
  const hasPane = async (): Promise<boolean> =>
    (await systemTable().inspect(process.pid))?.hasTerminal ?? false;
  return (await hasPane()) && sleep(SHUTDOWN_WAIT_MS).then(hasPane);
}
