import { countOf, toWardenError, type WardenError } from "@warden/base";
import { findProcess, type ProcessTable } from "@warden/processes";
import type { Pane, Tmux } from "@warden/tmux";
import type { Attempt } from "../runtime.ts";
import { sessionName } from "./names.ts";

export type PaneScan =
  | {
      kind: "clear";
      panes: Pane[];
      /** The ids of the runs whose pane was seen. */
      seen: Set<string>;
      /** Runs that go on though their pane is gone, as after the server was killed. */
      paneless: string[];
    }
  /** tmux answered, and the process table says that the answer is wrong. */
  | { kind: "partial"; cause: string; expected: number; seen: Set<string> }
  | { kind: "blind"; error: WardenError; expected: number };

/** Compares tmux's listing with the attempts that were running before it was asked for. */
export async function scanPanes(tmux: Tmux, table: ProcessTable, running: Attempt[]): Promise<PaneScan> {
  try {
    const panes = await tmux.listPanes();
    // Someone may open a second window in a run's session, and a dead pane still shows the pid that it had.
    const living = new Set(panes.filter(({ dead }) => !dead).map(({ session, pid }) => `${pid} ${session}`));
    const seen = new Set<string>();
    const paneless: string[] = [];
    const unseen: string[] = [];
    for (const attempt of running) {
      if (!attempt.process) continue;
      if (living.has(`${attempt.process.pid} ${sessionName(attempt)}`)) {
        seen.add(attempt.runId);
        continue;
      }
      const top = await findProcess(table, attempt.process);
      if (top) (top.hasTerminal ? unseen : paneless).push(attempt.runId);
    }
    if (unseen.length === 0) return { kind: "clear", panes, seen, paneless };
    const cause = `tmux does not list ${countOf(unseen.length, "run")} that the process table shows in a pane`;
    return { kind: "partial", cause, expected: seen.size + unseen.length, seen };
  } catch (error) {
    return { kind: "blind", error: toWardenError(error), expected: running.length };
  }
}
