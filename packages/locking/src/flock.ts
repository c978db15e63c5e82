import fs from "node:fs";
import { createRequire } from "node:module";
import { errnoOf, loadNative } from "@warden/base";

export interface Lock {
  release(): void;
}

type FsExt = typeof import("fs-ext");
let fsExt: FsExt | undefined;

/** Null if someone else holds it. The kernel releases it when this process ends. */
export function tryLockFolder(folder: string, mode: "shared" | "exclusive"): Lock | null {
  const fd = fs.openSync(folder, "r");
  let locked = false;
  try {
    locked = tryFlock(fd, mode);
    return locked ? lockOn(fd) : null;
  } finally {
    if (!locked) fs.closeSync(fd);
  }
}

export function tryFlock(fd: number, mode: "shared" | "exclusive"): boolean {
  try {
    loadFsExt().flockSync(fd, mode === "shared" ? "shnb" : "exnb");
    return true;
  } catch (error) {
    if (errnoOf(error) === "EAGAIN" || errnoOf(error) === "EWOULDBLOCK") return false;
    throw error;
  }
}

export function unlock(fd: number): void {
  loadFsExt().flockSync(fd, "un");
}

export function lockOn(fd: number): Lock {
  let held = true;
  return {
    release(): void {
      if (!held) return;
      held = false;
      // A child between fork and exec shares the descriptor, so closing alone might not free the lock.
      unlock(fd);
      fs.closeSync(fd);
    },
  };
}

function loadFsExt(): FsExt {
  fsExt ??= loadNative("fs-ext", () => createRequire(import.meta.url)("fs-ext") as FsExt);
  return fsExt;
}
