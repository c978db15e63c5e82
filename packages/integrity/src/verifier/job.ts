import type { ErrorBody } from "@warden/base";
import type { Conflict, Finding } from "@warden/protocol";
import type { Position } from "@warden/store/internals";
import type { Progress } from "../progress.ts";

/** What the child process is asked to do. */
export interface Job {
  store: string;
  /** Indexes are opened only here. It is `store` itself where that is a copy already. */
  scratch: string;
  runFolders: string;
  collections: string[];
  /** Collections whose index brought an earlier child down. */
  unreadable: string[];
  /** The operator's version for each conflict's id. */
  keep: Record<string, string>;
  /** These collections get their new files, in a subfolder of that name. Nothing else in the store is written. */
  stage?: { collections: string[]; subfolder: string };
}

export interface Verdict {
  name: string;
  findings: Finding[];
  /** Those that are still open, and those that `keep` settles. */
  conflicts: Conflict[];
  settled: string[];
  /** What a salvage takes from the index, cannot bring back, and cannot vouch for. */
  recovered: string[];
  lost: string[];
  unconfirmed: string[];
  /** Where a write that was never acknowledged begins. */
  tornAt: Position | null;
}

export type Message =
  | { progress: Progress }
  /** The collection whose index is open from now on. */
  | { opened: string | null }
  | { verdicts: Verdict[] }
  | { error: ErrorBody };

export type Send = (message: Message) => void;
