import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { badInput } from "@warden/base";

const LINUX_MAGIC = new Map([
  [0x6969, "NFS"],
  [0x517b, "SMB"],
  [0xfe534d42, "SMB"],
  [0xff534d42, "SMB (CIFS)"],
  [0x65735546, "FUSE"],
]);

/** A path that does not exist yet is judged by the folder that would hold it. */
export function assertLocalFilesystem(target: string): void {
  const existing = nearestExisting(path.resolve(target));
  const kind =
    process.platform === "linux"
      ? unsafeKindOfMagic(fs.statfsSync(existing, { bigint: true }).type)
      : unsafeKindInMounts(execFileSync("/sbin/mount", { encoding: "utf8", timeout: 10_000 }), existing);
  if (!kind) return;
  throw badInput(
    `${target} is on ${kind}, where file locks and fsync cannot be trusted, so two daemons could damage the store`,
    "choose a data directory on a local disk with --data-dir or WARDEN_DATA_DIR",
  );
}

function unsafeKindOfMagic(type: bigint): string | undefined {
  return LINUX_MAGIC.get(Number(BigInt.asUintN(32, type)));
}

/** On macOS the type's number is not stable, so its name is read from lines like `dev on /path (type, flags)`. */
export function unsafeKindInMounts(mounts: string, target: string): string | undefined {
  const [nearest] = [...mounts.matchAll(/^.+? on (\/.*) \(([^,)]+)[^(\n]*$/gm)]
    .map(([, point = "", type = ""]) => ({ point, type }))
    .filter(({ point }) => point === "/" || `${target}/`.startsWith(`${point}/`))
    .sort((a, b) => b.point.length - a.point.length);
  if (nearest?.type === "nfs") return "NFS";
  if (nearest?.type === "smbfs") return "SMB";
  return nearest?.type.includes("fuse") ? "FUSE" : undefined;
}

function nearestExisting(target: string): string {
  return fs.existsSync(target) ? fs.realpathSync(target) : nearestExisting(path.dirname(target));
}
