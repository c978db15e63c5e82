import fs from "node:fs";
import { killTree } from "@warden/processes";
import { Rescue } from "@warden/runtimes";
import type { DrillFleet } from "./drill-fleet.ts";

/** Needs nothing of the daemon, the store or tmux, since a step may have stopped with any of them broken. */
export async function cleanUp(fleet: DrillFleet): Promise<string> {
  const { table, dataDir, mark, folder } = fleet;
  try {
    // The daemon goes first, or it would start the rest again. A command too young to bear the mark is still our child.
    await killTree(table, { mark, roots: [await fleet.identify(process.pid)] }, { graceMs: 0 });
    await new Rescue(dataDir, table).endEverything();
  } finally {
    for (const made of [dataDir.sockets, folder])
      fs.rmSync(made, { recursive: true, force: true, maxRetries: 3 });
  }
  return "the drill's processes are ended and its folder is deleted";
}
