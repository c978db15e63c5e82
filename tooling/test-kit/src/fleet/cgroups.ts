import fs from "node:fs";
import path from "node:path";
import { read } from "../files.ts";

/** The cgroups that the runs of a data directory have under this process's own, where cgroups are usually mounted. */
export function cgroupsOf(dataDir) {
  return [...read("/proc/self/cgroup").matchAll(/^\d+:([^:]*):(.*)$/gm)].flatMap(([, controllers, own]) => {
    const parent = path.join("/sys/fs/cgroup", controllers, own);
    return (fs.existsSync(parent) ? fs.readdirSync(parent) : []).flatMap((name) => {
      const runId = /^warden-\w+-(\w+)-\d+$/.exec(name)?.[1];
      return runId && fs.existsSync(path.join(dataDir, "runs", runId)) ? path.join(parent, name) : [];
    });
  });
}

/** A test ends by killing the daemon and the runners, so neither is left to do this. */
export async function removeCgroups(dataDir) {
  for (const folder of cgroupsOf(dataDir)) {
    // Few tests leave one, and the others need not load this.
    const { removeCgroup } = await import("../../../../packages/runtimes/src/bwrap/cgroup/folders.ts");
    await removeCgroup(folder);
  }
}
