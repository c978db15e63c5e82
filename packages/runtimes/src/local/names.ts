import { markFor, type ProcessIdentity, type Tree } from "@warden/processes";
import type { Attempt } from "../runtime.ts";

export function sessionName({ runId, folder }: Attempt): string {
  return `run-${runId}-${folder.number}`;
}

export function markOf({ runId, folder }: Attempt): string {
  return markFor("run", runId, folder.number);
}

export function treeOf(attempt: Attempt, top: ProcessIdentity | null | undefined): Tree {
  return { mark: markOf(attempt), roots: top ? [top] : [] };
}
