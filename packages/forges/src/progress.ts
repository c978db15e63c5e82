import type { Authored } from "./comments.ts";
import type { PullRequest } from "./forge.ts";

/** What becomes of a pull request once it is open: its checks, its reviews and its merge. */
export interface Progress {
  pullStatus(number: number): Promise<PullStatus>;
  /** When the last few pull requests to be updated were so, by their numbers. A check does not count as an update. */
  lastUpdates(): Promise<Map<number, number>>;
  /** The latest result of each commit status and check run of a commit or a branch. */
  checks(ref: string): Promise<CiCheck[]>;
  /** The end of a check's log. Null unless it ran on the forge's own CI, since no other address is followed. */
  endOfLog(check: CiCheck, commit: string): Promise<string | null>;
  /**
   * Those that are submitted, the oldest first. What a person has dismissed or resolved is left out. A review that the forge
   * has dismissed by itself loses its verdict, and an approval its words too, since they would then pass for a request.
   */
  reviews(number: number): Promise<{ reviews: Review[]; inline: InlineComment[] }>;
  retarget(number: number, base: string): Promise<void>;
  /** Merges it at `commit` and no other, if the forge's rules allow that for anyone. Otherwise it says why they do not. */
  merge(number: number, commit: string): Promise<{ refusal: string | null }>;
}

export interface PullStatus extends PullRequest {
  base: string;
  baseCommit: string;
  /** `blocked` is by a rule of the forge. `conflict` is only the forge's hint, which git must confirm. */
  mergeable: "yes" | "blocked" | "conflict" | "unknown";
  mergeCommit: string | null;
  /** In milliseconds, by the forge's clock. */
  updatedAt: number;
}

export interface CiCheck {
  name: string;
  /** An `inconclusive` one was cancelled, or waits for someone's consent. It has not passed, and no change of code mends it. */
  state: "passed" | "failed" | "pending" | "inconclusive";
  summary: string;
  /** Of a job of GitHub Actions. */
  jobId?: number;
}

export interface Review extends Authored {
  id: number;
  verdict: "approved" | "changes_requested" | null;
  body: string;
}

export interface InlineComment extends Authored {
  id: number;
  body: string;
  path: string;
  /** Null for a comment on the whole file. */
  line: number | null;
}

/** How many pull requests `lastUpdates` tells of. */
export const LAST_UPDATES = 20;

export function updatesOf(pulls: { number: number; updated_at: string }[]): Map<number, number> {
  return new Map(pulls.map(({ number, updated_at }) => [number, Date.parse(updated_at)]));
}

/** Both forges use these words for a commit status. Only Gitea has `warning`, and it counts that as a success. */
export function stateOfStatus(state: string): CiCheck["state"] {
  if (state === "success" || state === "skipped" || state === "warning") return "passed";
  if (state === "failure" || state === "error") return "failed";
  return state === "pending" ? "pending" : "inconclusive";
}
