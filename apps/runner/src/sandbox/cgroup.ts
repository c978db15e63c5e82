import fs from "node:fs";
import path from "node:path";
import { messageOf } from "@warden/base";
import { PRIVATE_FILE, removeIfPresent } from "@warden/files";
import type { AttemptFolder, Cgroup } from "@warden/run-folder";
import {
  hasKilledForMemory,
  joinCommand,
  makeCgroup,
  removeCgroup,
  scopeScript,
} from "@warden/runtimes/for-runner";

export interface Limited {
  argv: string[];
  /** Once the command has ended: removes the cgroup, and tells whether the kernel killed something in it for memory. */
  release(): Promise<boolean>;
}

/** Gives the command that runs `argv` in a cgroup of its own. The runner stays outside, so it outlives a kill there. */
export function inCgroup(cgroup: Cgroup, folder: AttemptFolder, argv: string[]): Limited {
  return cgroup.kind === "scope" ? inScope(cgroup, folder, argv) : inFolders(cgroup, argv);
}

function inFolders({ folders, limits }: Extract<Cgroup, { kind: "folders" }>, argv: string[]): Limited {
  try {
    for (const each of folders) makeCgroup(each, limits);
  } catch (error) {
    throw new Error(
      `its cgroup could not be made: ${messageOf(error)}; restart the daemon, which then looks for another`,
    );
  }
  const join = folders.map((each) => `${joinCommand(each)} || exit 1`).join("; ");
  return {
    argv: ["/bin/sh", "-c", `${join}; exec "$@"`, "sh", ...argv],
    async release() {
      const hasKilled = folders.some(hasKilledForMemory);
      // The daemon removes what is left when the attempt ends.
      await Promise.allSettled(folders.map(({ folder }) => removeCgroup(folder)));
      return hasKilled;
    },
  };
}

/** The command goes by a file, since some versions of systemd-run expand `$` in arguments. */
function inScope(
  { command }: Extract<Cgroup, { kind: "scope" }>,
  { dir }: AttemptFolder,
  argv: string[],
): Limited {
  const [script, oomFile] = [path.join(dir, "scope.sh"), path.join(dir, "out-of-memory")];
  fs.writeFileSync(script, scopeScript(argv, oomFile), { mode: PRIVATE_FILE });
  return {
    argv: [...command, "/bin/sh", script],
    async release() {
      const hasKilled = fs.existsSync(oomFile);
      for (const file of [script, oomFile]) removeIfPresent(file);
      return hasKilled;
    },
  };
}
