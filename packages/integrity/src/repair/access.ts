import fs from "node:fs";
import path from "node:path";
import { badInput, errnoOf, WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { appendAudit } from "@warden/locking";

export const REPAIR_ACTION = "repair_agents";

const MOST_LINKS = 40;

export function assertMayRepair(dataDir: DataDir): void {
  const uid = process.geteuid?.();
  const owner = ownerOf(dataDir);
  if (uid === 0 || uid === owner) return;
  appendAudit(dataDir, { action: REPAIR_ACTION, outcome: "denied" });
  throw new WardenError(
    "forbidden",
    `repair is denied: ${dataDir.root} belongs to ${owner === null ? "another user" : `uid ${owner}`}, and this is uid ${uid}`,
    "run it as the owner of the data directory, or as root",
  );
}

/** The real folder in which the backup is to be made. */
export function backupParentOf(dataDir: DataDir, chosen: string | undefined): string {
  const parent = resolveLinks(path.resolve(chosen ?? dataDir.root));
  const refuse = (why: string): WardenError =>
    badInput(`the backup directory ${chosen} ${why}`, "give --backup-dir a folder outside agents-db");
  if (`${parent}${path.sep}`.startsWith(`${resolveLinks(dataDir.store)}${path.sep}`)) {
    throw refuse(`is inside the store ${dataDir.store}`);
  }
  let existing = parent;
  while (!fs.existsSync(existing)) existing = path.dirname(existing);
  if (!fs.statSync(existing).isDirectory()) throw refuse("is not a folder");
  return parent;
}

function ownerOf(dataDir: DataDir): number | null {
  try {
    return fs.statSync(dataDir.root).uid;
  } catch (error) {
    if (errnoOf(error) === "EACCES") return null;
    if (errnoOf(error) !== "ENOENT") throw error;
    throw badInput(
      `there is no data directory at ${dataDir.root}`,
      "name the right one with --data-dir or WARDEN_DATA_DIR",
    );
  }
}

/** Also follows a link to something that does not exist yet. */
function resolveLinks(target: string, links = 0): string {
  if (fs.existsSync(target)) return fs.realpathSync.native(target);
  const parent = resolveLinks(path.dirname(target), links);
  const inParent = path.join(parent, path.basename(target));
  try {
    return links < MOST_LINKS
      ? resolveLinks(path.resolve(parent, fs.readlinkSync(inParent)), links + 1)
      : inParent;
  } catch {
    return inParent;
  }
}
