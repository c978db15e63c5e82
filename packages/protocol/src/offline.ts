import type { ErrorBody } from "./errors.ts";

/** The tools that work with no daemon. */
export interface OfflineTools {
  /** Who holds the store's lock. */
  owner: {
    input: Record<string, never>;
    result: { held: false } | { held: true; pid: number | null; action: string | null };
  };
  stop: { input: { answeringPid: number | null }; result: { pid: number | null } };
}

export interface OfflineRequest {
  tool: keyof OfflineTools;
  dataDir: string;
  input: unknown;
}

/** From a child process: progress any number of times, then a result or an error. */
export type OfflineMessage = { progress: string } | { result: unknown } | { error: ErrorBody };
