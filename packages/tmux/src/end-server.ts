import type { DataDir } from "@warden/base/data-dir";
import { killTree, type ProcessTable } from "@warden/processes";
import { serverMark } from "./find-server.ts";

/** Ends the data directory's tmux server and all that runs in its panes. It needs no answer from the server. */
export function endServer(dataDir: DataDir, table: ProcessTable): Promise<void> {
  return killTree(table, { mark: serverMark(dataDir), roots: [] }, { graceMs: 0 });
}
