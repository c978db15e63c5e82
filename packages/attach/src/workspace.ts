import { type Destination, say, type VisitResult, visit } from "./visit.ts";

/** Runs a command in the run's workspace, and in its sandbox if it has one. */
export function execInWorkspace(destination: Destination, command: string[]): Promise<VisitResult> {
  return visit(destination, { kind: "command", command });
}

/**
 * Gives this process's terminal to a shell there, and resolves when that exits. A caller that draws a screen of its own must
 * have let go of the terminal, and of standard input.
 */
export function openShell(destination: Destination): Promise<VisitResult> {
  return visit(destination, {
    kind: "shell",
    onEnter({ run_id, is_new }) {
      if (!process.stdin.isTTY) return;
      say(
        is_new
          ? `in a new workspace on the branch of run ${run_id}; \`exit\` leaves, and saves what you changed`
          : `in the workspace of run ${run_id}, which is still open; \`exit\` leaves`,
      );
    },
  });
}
