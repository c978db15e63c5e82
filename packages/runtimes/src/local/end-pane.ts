import { identityOf, killTree, membersOf, type ProcessTable } from "@warden/processes";
import type { Pane, Tmux } from "@warden/tmux";

const GRACE_MS = 1000;

/** Closes a pane, and ends what was started in it, even if that ignores the hang-up. */
export async function endPane(tmux: Tmux, table: ProcessTable, pane: Pane): Promise<void> {
  const top = pane.dead ? null : await table.inspect(pane.pid);
  // The listing may be old, and the pid another process's by now.
  const isPanes = top !== null && top.parent === tmux.server?.process.pid;
  // They are found before the hang-up, which would cut them off from their parent.
  const members = isPanes
    ? membersOf({ mark: null, roots: [identityOf(table, top)] }, await table.list(), table.bootId())
    : [];
  await tmux.killPane(pane);
  const roots = members.map((member) => identityOf(table, member));
  if (roots.length > 0) await killTree(table, { mark: null, roots }, { graceMs: GRACE_MS });
}
