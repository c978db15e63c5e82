import fs from "node:fs";
import { findProgram, NIXOS_PROGRAMS, SYSTEM_PATH } from "@warden/processes";
import type { Environment } from "@warden/protocol";
import type { Box, Mount } from "@warden/run-folder";
import { userInside } from "./system.ts";

/** bwrap would die of these and take the work with it, with no grace time. So it ignores them, and the work does not. */
export const SHIELDED_SIGNALS = ["INT", "QUIT", "TERM", "TSTP"];

export const TEMPORARY_FOLDERS = ["/tmp", "/var/tmp"];

const USUAL_PATH = ["/usr/local/bin", "/usr/bin", "/bin"];

/** All of bwrap's options. They hold the variables, so they are for a pipe and not for a command line. */
export function bwrapOptions(
  box: Pick<Box, "mounts" | "network" | "searchPath">,
  cwd: string,
  env: Environment,
): string[] {
  const { uid, gid } = userInside();
  const ofNixos = fs.existsSync(NIXOS_PROGRAMS) ? [`${NIXOS_PROGRAMS}/bin`] : [];
  const PATH = [...new Set([...box.searchPath, ...USUAL_PATH, ...ofNixos])].join(":");
  return [
    ...["--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-uts", "--unshare-cgroup-try"],
    ...(box.network === "open" ? [] : ["--unshare-net"]),
    ...["--uid", String(uid), "--gid", String(gid), "--cap-drop", "ALL", "--die-with-parent"],
    ...["--proc", "/proc", "--dev", "/dev", ...TEMPORARY_FOLDERS.flatMap((each) => ["--tmpfs", each])],
    ...box.mounts.flatMap(mountOptions),
    ...["--remount-ro", "/", "--chdir", cwd, "--clearenv"],
    ...Object.entries({ PATH, ...env }).flatMap(([name, value]) => ["--setenv", name, value]),
  ];
}

/** `signalReset` is what `findSignalReset` gave. */
export function innermost(signalReset: string[], argv: string[]): string[] {
  // env would take such a name for a variable.
  const nice = argv[0]?.includes("=") ? findProgram("nice", SYSTEM_PATH, "/") : null;
  return [...signalReset, ...(nice?.found ? [nice.path, "-n", "0", "--"] : []), ...argv];
}

function mountOptions(mount: Mount): string[] {
  if (mount.kind === "empty") return ["--tmpfs", mount.target];
  return [mount.kind === "write" ? "--bind" : "--ro-bind", mount.source, mount.target];
}
