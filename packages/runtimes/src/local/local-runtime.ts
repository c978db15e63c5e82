import fs from "node:fs";
import { answerWithin } from "@warden/async";
import { PRIVATE_FOLDER } from "@warden/files";
import { markArgument, type ProcessTable } from "@warden/processes";
import type { Environment } from "@warden/protocol";
import { hasLaunchFiles, hasRunner, type Task, withdrawClaim, writeLaunchFiles } from "@warden/run-folder";
import { PANE_VARIABLES, type Tmux } from "@warden/tmux";
import type { Attempt, AttemptStatus, Runtime, StopOptions } from "../runtime.ts";
import { endPane } from "./end-pane.ts";
import { markOf, sessionName } from "./names.ts";
import { observeAttempt } from "./observe.ts";
import { type PaneScan, scanPanes } from "./scan.ts";
import { stopAttempt } from "./stop.ts";
import { watchAttempt } from "./watch.ts";

export interface LocalOptions {
  tmux: Tmux;
  table: ProcessTable;
  maxPanes: number;
  /** The argv that starts the runner. */
  runner: string[];
}

const SPARE_DESCRIPTORS = 64;
const LISTING_PATIENCE_MS = 500;
const ENDING_PATIENCE_MS = 3000;

/** Runs each attempt in a pane of the private tmux server, unsandboxed. */
export class LocalRuntime implements Runtime {
  readonly name = "local";
  readonly sandboxed = false;
  readonly defaultNetwork = "open";
  readonly hasPanes = true;
  readonly hasImage = false;
  readonly isConfigured = false;
  /** Null until the first scan. */
  sight: PaneScan | null = null;
  private strayPanes = 0;

  constructor(private readonly options: LocalOptions) {}

  async probe(): Promise<string> {
    this.options.tmux.assertInstalled();
    return "tmux is installed";
  }

  sees(): boolean {
    return true;
  }

  capacity(): number {
    const { tmux, maxPanes } = this.options;
    if (this.sight?.kind !== "clear" || tmux.isWedged) return 0;
    // A server that runs out of descriptors spins and answers no one, whatever the config allows.
    const descriptors = (tmux.server?.descriptorLimit ?? Number.POSITIVE_INFINITY) - SPARE_DESCRIPTORS;
    // An interactive pane takes two: its terminal, and the pipe to its log.
    const safePanes = Math.floor(descriptors / 2);
    return Math.max(0, Math.min(maxPanes, safePanes) - this.strayPanes);
  }

  /** `active` gives the attempts that hold a slot; it is asked before and after, since they come and go meanwhile. */
  async scan(active: () => Attempt[]): Promise<PaneScan> {
    const before = active();
    const sight = await scanPanes(this.options.tmux, this.options.table, before);
    if (sight.kind === "clear") {
      const own = new Set([...before, ...active()].map(sessionName));
      this.strayPanes = sight.panes.filter(({ session }) => !own.has(session)).length;
    }
    this.sight = sight;
    return sight;
  }

  isPrepared({ folder }: Attempt): boolean {
    return hasLaunchFiles(folder);
  }

  prepare(attempt: Attempt, task: Omit<Task, "mark">, env: Environment): void {
    const { table, runner, tmux } = this.options;
    const pane = { socket: tmux.socket, session: sessionName(attempt) };
    fs.mkdirSync(attempt.folder.dir, { recursive: true, mode: PRIVATE_FOLDER });
    writeLaunchFiles(
      attempt.folder,
      { task: { ...task, mark: markOf(attempt), pane }, env, runner, inherited: PANE_VARIABLES },
      table,
    );
  }

  launch(attempt: Attempt): Promise<boolean> {
    const argv = ["/bin/sh", attempt.folder.script, markArgument(markOf(attempt))];
    return this.options.tmux.newSession(sessionName(attempt), argv);
  }

  withdraw({ folder }: Attempt): boolean {
    return withdrawClaim(folder);
  }

  observe(attempt: Attempt): Promise<AttemptStatus> {
    return observeAttempt(this.options.table, attempt);
  }

  stop(attempt: Attempt, options: StopOptions): Promise<void> {
    return stopAttempt(this.options.table, attempt, options);
  }

  /**
   * Ends the panes that are left in the session of an attempt that is over, such as one that a person opened there.
   * It never fails, and it does not wait for a tmux that is stuck. What it misses is left to `leaks`.
   */
  async closeFurtherPanes(attempt: Attempt): Promise<void> {
    const { tmux, table } = this.options;
    if (this.sight?.kind !== "clear") return;
    // A plain command that ended before any scan saw it is spared the call, which costs a busy fleet much.
    const session = sessionName(attempt);
    const wasListed = this.sight.panes.some((pane) => pane.session === session);
    if (!wasListed && !hasRunner(attempt.folder)) return;
    const panes = await answerWithin(LISTING_PATIENCE_MS, tmux.panesOf(session)).catch(() => []);
    const ending = Promise.allSettled(panes.map((pane) => endPane(tmux, table, pane)));
    if (panes.length > 0) await answerWithin(ENDING_PATIENCE_MS, ending).catch(() => {});
  }

  watch({ folder }: Attempt, onChange: () => void): (() => void) | null {
    return watchAttempt(folder, onChange);
  }
}
