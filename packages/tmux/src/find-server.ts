import type { DataDir } from "@warden/base/data-dir";
import { markFor, type ProcessInfo } from "@warden/processes";

export function serverMark(dataDir: DataDir): string {
  return markFor("tmux", dataDir.root);
}

/** Finds the server by its mark, so it needs no pid file, no socket and no answer from tmux. */
export function findServer(dataDir: DataDir, processes: ProcessInfo[]): ProcessInfo | null {
  const mark = serverMark(dataDir);
  const marked = new Map(processes.filter((each) => each.mark === mark).map((each) => [each.pid, each]));
  // Its panes bear the mark too, but have a terminal or it as their parent; the client that starts it leads no group.
  const isServer = ({ pid, parent, group, hasTerminal, name }: ProcessInfo): boolean =>
    group === pid && !hasTerminal && !marked.has(parent) && /tmux|: server$/.test(name);
  return [...marked.values()].find(isServer) ?? null;
}
