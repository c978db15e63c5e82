import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { onTestFinished } from "vitest";
import type { Fleet } from "./fleet/fleet.ts";
import { scratchDir } from "./scratch.ts";

export interface Ext4Disk {
  /** Leaves only what had reached the device. End every process that uses the disk first, as `Fleet.reboot` does. */
  cutPower(): void;
}

/** For `test.runIf`. Only root can attach a loop device, and most containers have none. */
export const CAN_MOUNT_IMAGES: boolean = process.getuid?.() === 0 && fs.existsSync("/dev/loop-control");

const ADMIN_PATH = "/usr/sbin:/usr/bin:/sbin:/bin";
// The journal's own timer would otherwise save, every five seconds, what the product failed to sync.
const MOUNT_OPTIONS = "loop,commit=600";

/** Puts a real ext4 filesystem at `dir` until the test ends. It begins with the files that `dir` had, all on disk. */
export function mountExt4(dir: string, megabytes = 128): Ext4Disk {
  const run = (program: string, ...args: string[]): void =>
    void execFileSync(program, args, { env: { PATH: ADMIN_PATH }, stdio: "pipe" });
  const images = scratchDir();
  let image = path.join(images, "disk");
  fs.mkdirSync(dir, { recursive: true });
  const { mode } = fs.statSync(dir);
  run("mkfs.ext4", "-q", "-b", "4096", "-m", "0", "-d", dir, image, `${megabytes}M`);
  run("mount", "-o", MOUNT_OPTIONS, image, dir);
  onTestFinished(() => run("umount", "--lazy", dir));
  fs.rmdirSync(path.join(dir, "lost+found"));
  fs.chmodSync(dir, mode);
  run("sync", "--file-system", dir);

  return {
    cutPower(): void {
      // Unmounting writes out the page cache, so the copy is taken before that.
      const survivor = `${image}-cut`;
      run("cp", "--sparse=always", image, survivor);
      run("umount", "--lazy", dir);
      run("mount", "-o", MOUNT_OPTIONS, survivor, dir);
      image = survivor;
    },
  };
}

/**
 * Puts a small tmpfs over a fleet's data directory, or over one folder of it, before the fleet starts. It needs no
 * root: the mount is in a namespace that the fleet's commands then enter.
 */
export async function onSmallDisk(
  fleet: Fleet,
  { megabytes = 8, folder = "", config = {}, noexec = false } = {},
): Promise<void> {
  const isRoot = process.getuid?.() === 0;
  fs.mkdirSync(fleet.inData(folder), { recursive: true });
  const options = `size=${megabytes}m,mode=700${noexec ? ",noexec" : ""}`;
  const mount = `mount -t tmpfs -o ${options} tmpfs "$0" && echo mounted && exec sleep 600`;
  const holder = spawn("unshare", [isRoot ? "-m" : "-Urm", "sh", "-c", mount, fleet.inData(folder)], {
    cwd: fleet.dir,
  });
  await once(holder.stdout, "data");
  const user = isRoot ? [] : ["-U", "--preserve-credentials"];
  fleet.prefix = ["nsenter", "-t", String(holder.pid), ...user, "-m", "-w"];
  fleet.data = `/proc/${holder.pid}/root${fleet.data}`;
  fleet.configure(config);
}

/** Takes all the room that is left on the disk of `dir`. Returns the function that gives it back. */
export function fillDisk(dir: string): () => void {
  const filler = path.join(dir, "filler");
  const block = Buffer.alloc(1 << 20);
  try {
    for (let megabytes = 0; megabytes < 1024; megabytes++) fs.appendFileSync(filler, block);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOSPC") return () => fs.rmSync(filler);
    throw error;
  }
  throw new Error(`${dir} is not on a small disk`);
}
