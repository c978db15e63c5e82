import type { ProcessIdentity } from "@warden/processes";
import type { Environment, Network, Reason, RunSpec, RuntimeName } from "@warden/protocol";
import type { AttemptFolder, ExitStatus, SandboxRequest, Task } from "@warden/run-folder";

export interface Attempt {
  runId: string;
  folder: AttemptFolder;
  /** The boot in which it was to start. */
  bootId: string | null;
  /** Its top process, once the record knows it. This outlasts the loss of the folder. */
  process: ProcessIdentity | null;
  /** The record says that its work has begun. */
  hasStarted?: boolean;
}

export interface Start {
  /** Null on another machine. */
  process: ProcessIdentity | null;
  at: Date | null;
}

/** What befell an attempt from outside. It counts for more than the runner's own word. */
export interface RuntimeFailure {
  /** Null if the attempt was interrupted, and can be resumed. */
  reason: Reason | null;
  detail: string;
  /** Some of its work or output is gone, which its record must go on saying. */
  isLoss?: boolean;
}

export type AttemptStatus =
  /** No launch has got through, and one still may. */
  | {
      kind: "pending";
      /** What it waits for. */
      detail?: string;
      /** Why it never will. */
      refusal?: string | null;
    }
  | { kind: "alive"; start: Start }
  | {
      kind: "gone";
      /** Null if it never ran. */
      start: Start | null;
      exit: ExitStatus | null;
      stoppedBy: string | null;
      /** Some of its processes have outlived it. */
      leftovers: boolean;
      runtimeFailure?: RuntimeFailure;
    }
  | { kind: "unknown"; cause: string };

export interface StopOptions {
  /** Who asked. Null when only leftovers are cleared away. */
  actor: string | null;
  graceMs: number | (() => number);
}

export interface HarnessTrial {
  binary: string;
  caller: SandboxRequest["caller"];
  /** The variables that the sandbox is given. */
  env: Environment;
  /** The folder that it works in directly, if it has one. */
  folder: string | null;
}

export interface Inside {
  argv: string[];
  /** Added to those of the work. */
  env: Environment;
  isTerminal: boolean;
}

export interface Inventory {
  noun: [one: string, many: string];
  /** How to remove one by hand. */
  nextStep: string;
  list(): Promise<Made[]>;
}

export interface Made {
  name: string;
  runId: string;
  attempt: number;
  remove(): Promise<void>;
}

/** Where attempts execute. Every step can be repeated, since the daemon may die between any two. */
export interface Runtime {
  readonly name: RuntimeName;
  readonly sandboxed: boolean;
  /** For a run that names none. */
  readonly defaultNetwork: Network;
  /** Each attempt has a pane of the private tmux. Such runtimes share one capacity, and are blind when tmux is. */
  readonly hasPanes: boolean;
  /** Its programs come from an image. */
  readonly hasImage: boolean;
  /** Its attempts execute on other machines, on copies of their workspaces. */
  readonly isRemote?: boolean;
  /** The settings name it, so it is probed even before it has a run. */
  readonly isConfigured: boolean;
  /**
   * Says what it found, or throws `runtime_unavailable`. It is asked at each dispatch, and every few seconds once it is in
   * use. While it throws, its queued runs wait and its running ones are `unknown`.
   */
  probe(): Promise<string>;
  /** Throws `bad_input` for a dispatch that asks for what it cannot give. */
  refuse?(spec: RunSpec): void;
  /** What each dispatch is to be told, such as a setting that it cannot honour. */
  warnings?(): Promise<string[]>;
  /** Throws `bad_input` for a harness that is known not to start in its sandbox. */
  tryHarness?(trial: HarnessTrial): Promise<void>;
  /** Brings the workspace on this machine up to date with a running attempt's. */
  fetchWork?(attempt: Attempt): Promise<void>;
  /** Of a remote runtime: the command with which this machine runs something beside a running attempt's work. */
  commandInside?(attempt: Attempt, inside: Inside): Promise<{ argv: string[]; env: Environment }>;
  /** Whether its work finds this file of the daemon's machine at the same path. */
  sees(file: string): boolean;
  /** What it has made that bears this installation's label, for `leaks`. */
  inventory?: Inventory;
  /** How many attempts it can hold at once, as things stand. */
  capacity(): number;
  isPrepared(attempt: Attempt): boolean;
  prepare(attempt: Attempt, task: Omit<Task, "mark">, env: Environment): void | Promise<void>;
  /** However often it is called, the work runs at most once. False if an earlier launch is still on its way. */
  launch(attempt: Attempt): Promise<boolean>;
  /** Sees to it that no launch gets through. False if one has. */
  withdraw(attempt: Attempt): boolean;
  observe(attempt: Attempt): Promise<AttemptStatus>;
  /** Resolves once all the attempt's processes are gone. */
  stop(attempt: Attempt, options: StopOptions): Promise<void>;
  /** Calls `onChange` when another look is worthwhile. Returns the way to stop, or null if it cannot watch. */
  watch(attempt: Attempt, onChange: () => void): (() => void) | null;
}
