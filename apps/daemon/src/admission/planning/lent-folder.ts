import fs from "node:fs";
import { badInput } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { isWithin } from "@warden/files";

const SYSTEM = "/usr /bin /sbin /lib /lib64 /boot /nix /etc /proc /sys /dev /run /var/run /var/spool".split(
  " ",
);
/** A sandbox may be given a folder inside one of these, but not one of these itself. */
const SHARED = "/ /tmp /var /var/tmp /var/lib /opt /home /root".split(" ");

/** The directory of a sandboxed run that was given none. It is never lent, so a follow-up or a child gets none either. */
export const NO_FOLDER = "/";

export const NO_FOLDER_ON_CLUSTER =
  "a pod sees no folder of this machine, so the run starts in an empty one that is not kept; give --repo";

/** Whether a sandbox with no workspace is given the directory that it was dispatched to. */
export function isLendable(cwd: string, home: string): boolean {
  const real = fs.realpathSync(cwd);
  const isHome = fs.existsSync(home) && real === fs.realpathSync(home);
  return !isHome && !SHARED.includes(real) && !SYSTEM.some((dir) => isWithin(dir, real));
}

/** For a sandboxed run with no workspace. */
export function warningsOfFolder(cwd: string, home: string, dataDir: DataDir): string[] {
  if (cwd === NO_FOLDER)
    return [
      "the sandbox starts in an empty folder that is not kept; give --repo, or --cwd for a folder that it may change",
    ];
  refuseDataDir(cwd, dataDir);
  return isLendable(cwd, home)
    ? [`with no --repo, the sandbox can change what is in ${cwd}`]
    : [
        `no sandbox is given ${cwd}, so the run starts in an empty folder that is not kept; give --repo or --cwd`,
      ];
}

export function refuseDataDir(cwd: string, { root }: DataDir): void {
  if (isWithin(root, fs.realpathSync(cwd))) {
    throw badInput(`${cwd} is in the data directory, which no sandbox sees`, "give --repo, or another --cwd");
  }
}
