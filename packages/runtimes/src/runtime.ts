import type { ProcessIdentity } from "@warden/processes";
import type { Environment } from "@warden/protocol";
import type { AttemptFolder, ExitStatus, Task } from "@warden/run-folder";

export interface Attempt {
  runId: string;
  folder: AttemptFolder;
  /** The boot in which it was to start. */
  bootId: string | null;
  /** Its top process, once the record knows it. This outlasts the loss of the folder. */
  process: ProcessIdentity | null;
}

export interface Start {
  process: ProcessIdentity;
  at: Date | null;
}

export type Sighting =
  /** No launch has got through, and one still may. */
  | { kind: "pending" }
  | { kind: "alive"; start: Start }
  | {
      kind: "gone";
      /** Null if it never ran. */
      start: Start | null;
      exit: ExitStatus | null;
      stoppedBy: string | null;
      /** Some of its processes have outlived it. */
      leftovers: boolean;
    }
  | { kind: "unknown"; cause: string };

export interface StopOptions {
  /** Who asked. Null when only leftovers are cleared away. */
  actor: string | null;
  graceMs: number | (() => number);
}

/** Where attempts execute. Every step can be repeated, since the daemon may die between any two. */
export interface Runtime {
  readonly name: string;
  readonly sandboxed: boolean;
  /** Throws `runtime_unavailable` if a dispatch should be refused. */
  assertUsable(): void;
  /** How many attempts it can hold at once, as things stand. */
  capacity(): number;
  isPrepared(attempt: Attempt): boolean;
  prepare(attempt: Attempt, task: Omit<Task, "mark">, env: Environment): void;
  /** However often it is called, the work runs at most once. False if an earlier launch is still on its way. */
  launch(attempt: Attempt): Promise<boolean>;
  /** Sees to it that no launch gets through. False if one has. */
  withdraw(attempt: Attempt): boolean;
  observe(attempt: Attempt): Promise<Sighting>;
  /** Resolves once all the attempt's processes are gone. */
  stop(attempt: Attempt, options: StopOptions): Promise<void>;
  /** Calls `onChange` when another look is worthwhile. Returns the way to stop, or null if it cannot watch. */
  watch(attempt: Attempt, onChange: () => void): (() => void) | null;
}
