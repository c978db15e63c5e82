import fs from "node:fs";
import { formatSize, messageOf } from "@warden/base";
import type { HealthCheck } from "@warden/protocol";
import { fail, ok, warn } from "../check.ts";

const MIB = 1024 * 1024;
const FAIL_BELOW = { bytes: 64 * MIB, share: 0.02 };
const WARN_BELOW = { bytes: 2048 * MIB, share: 0.1 };
const MIN_FREE_FILES = 100;

export function diskCheck(dir: string): HealthCheck {
  let disk: fs.StatsFs;
  try {
    disk = fs.statfsSync(dir);
  } catch (error) {
    return fail(
      "disk",
      `cannot measure ${dir}: ${messageOf(error)}`,
      "see that the data directory is still there",
    );
  }
  const free = disk.bavail * disk.bsize;
  const size = disk.blocks * disk.bsize;
  const isBelow = ({ bytes, share }: typeof FAIL_BELOW): boolean => free < Math.min(bytes, size * share);
  const detail = `${formatSize(free)} free of ${formatSize(size)}`;
  const nextStep = `free some space on the disk that holds ${dir}`;
  // Some filesystems have no fixed number of files, and report none at all.
  if (disk.files > 0 && disk.ffree < MIN_FREE_FILES)
    return fail("disk", `room for only ${disk.ffree} more files`, nextStep);
  if (isBelow(FAIL_BELOW)) return fail("disk", detail, nextStep);
  return isBelow(WARN_BELOW) ? warn("disk", detail, nextStep) : ok("disk", detail);
}
