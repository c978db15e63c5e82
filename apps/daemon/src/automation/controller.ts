import type { Listeners } from "@warden/async";
import type { DispatchRequest } from "../admission/dispatch/dispatcher.ts";

/** Something that starts runs by itself. `reconcile` decides, and the `ControlLoop` calls the rest on its behalf. */
export interface Controller<Owner, Facts, Start extends StartRun, Action> {
  /** It is in the log and in the idempotency keys of its runs, so it cannot change. */
  readonly name: string;
  readonly records: Records<Owner>;
  keyOf(record: Owner): string;
  /** When the record next needs a look, in milliseconds, or null if only a change to it can make it so. It must be cheap. */
  dueAt(record: Owner, now: number): Promise<number | null>;
  /** Looks at the world and changes nothing. If it throws, the facts are unknown, and nothing is done until the next look. */
  observe(record: Owner, now: number): Promise<Facts>;
  /** A pure function. The loop takes its actions in order. */
  reconcile(record: Owner, facts: Facts & LoopFacts): (Start | Action)[];
  /** Gives `dispatch` the run that a `start` stands for. If it throws, the start counts as refused. */
  start(record: Owner, start: Start, dispatch: Dispatch): Promise<unknown>;
  /** Takes any action that is not a `start`. */
  apply(action: Action): Promise<void>;
}

/** Where a controller's records are kept. Whoever else changes one holds its lock too. */
export interface Records<Owner> {
  readonly changed: Listeners;
  all(): Owner[];
  get(key: string): Owner | undefined;
  withLock<Result>(key: string, work: () => Promise<Result>): Promise<Result>;
}

/** What the loop adds to the facts of every controller. Times are in milliseconds. */
export interface LoopFacts {
  now: number;
  /** Since when the daemon has been looking. */
  awakeSince: number;
  /** Why a run that was asked for in this turn was not accepted, by its step. */
  refusals: ReadonlyMap<string, string>;
}

/** Starts an ordinary run. However often it is asked for, through any crash, one owner and step make one run. */
export interface StartRun {
  kind: "start";
  /** An id of the record that is never used again. */
  owner: string;
  step: string;
}

export type RunRequest = Omit<DispatchRequest, "idempotencyKey" | "owner">;
export type Dispatch = (request: RunRequest) => Promise<unknown>;
