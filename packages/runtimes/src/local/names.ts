import type { ProcessIdentity, Tree } from "@warden/processes";
import { isRunId, numberOfRunId, RUN_ID_BITS, runIdOf } from "@warden/protocol";
import type { Attempt } from "../runtime.ts";

export interface AttemptName {
  runId: string;
  number: number;
}

export function sessionName({ runId, folder }: Attempt): string {
  return `run-${runId}-${folder.number}`;
}

export function attemptOfSession(session: string): AttemptName | null {
  const [, runId = "", number] = /^run-(\w+)-(\d+)$/.exec(session) ?? [];
  return isRunId(runId) ? { runId, number: Number(number) } : null;
}

// A mark spells out its run, so a stray process can be traced with no list of runs to try. The attempt's number
// wraps around, long after the last process of its namesake has been ended.
const ATTEMPT_BITS = 12n;
const IS_RUN = 1n << (RUN_ID_BITS + ATTEMPT_BITS);

export function markOf({ runId, folder }: Attempt): string {
  const attempt = BigInt.asUintN(Number(ATTEMPT_BITS), BigInt(folder.number));
  return String(IS_RUN | (numberOfRunId(runId) << ATTEMPT_BITS) | attempt);
}

export function runOfMark(mark: string | null): string | null {
  const number = BigInt(mark ?? 0);
  return number >= IS_RUN && number < 2n * IS_RUN ? runIdOf(number >> ATTEMPT_BITS) : null;
}

export function attemptOfMark(mark: string | null): AttemptName | null {
  const runId = runOfMark(mark);
  return runId === null
    ? null
    : { runId, number: Number(BigInt.asUintN(Number(ATTEMPT_BITS), BigInt(mark ?? 0))) };
}

export function treeOf(attempt: Attempt, top: ProcessIdentity | null | undefined): Tree {
  return { mark: markOf(attempt), roots: top ? [top] : [] };
}
