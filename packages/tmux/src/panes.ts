import { SENTINEL } from "./options.ts";
import { tmuxError } from "./tmux-error.ts";

export interface Pane {
  id: string;
  session: string;
  pid: number;
  dead: boolean;
}

export const PANE_FORMAT = "#{pane_id} #{pane_pid} #{pane_dead} #{session_name}";
export const LIST_PANES = ["list-panes", "-a", "-F", PANE_FORMAT];

/** The panes other than the sentinel. A listing that cannot be trusted throws; it never reads as "no panes". */
export function parsePanes(rows: string[]): Pane[] {
  const panes = rows.map(parsePane);
  if (!panes.some(({ session }) => session === SENTINEL)) {
    throw tmuxError(`tmux listed ${panes.length} panes, and not the one that is always there`);
  }
  return panes.filter(({ session }) => session !== SENTINEL);
}

export function parsePane(row: string): Pane {
  const [, id, pid, dead, session] = /^(%\d+) (-?\d+) ([01]) (.+)$/.exec(row) ?? [];
  if (!id || !session)
    throw tmuxError(`tmux listed a pane in a form it was not asked for: ${JSON.stringify(row)}`);
  return { id, session, pid: Number(pid), dead: dead === "1" };
}
