import fs from "node:fs";
import path from "node:path";
import { WardenError } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import { type Disk, isFolder, replaceFile } from "../disk.ts";
import { readMeta } from "./meta.ts";
import { isSealed, readSmallFile, seal, unseal } from "./sealed.ts";

const FORMAT = 1;
export const MANIFEST_FILE = "store.json";
/** Present only until the first creation is complete. */
export const CREATING_FILE = "creating";
export const RUN_COLLECTIONS = ["agents", "closed", "feed"];
/** What every format 1 store has had from its first day. */
export const FIRST_COLLECTIONS = [...RUN_COLLECTIONS, "settings"];

export type StoreState =
  | { kind: "new" }
  | { kind: "missing" }
  /** `listed` is null where store.json is missing or damaged. */
  | { kind: "present"; listed: string[] | null; found: string[] };

interface Manifest {
  product: "warden";
  format: number;
  collections: string[];
}

/** Only reads. Throws `store_format` for a store that this version must leave alone. */
export function inspectStore(dataDir: DataDir, folder: string = dataDir.store): StoreState {
  if (fs.existsSync(folder) && !isFolder(folder)) {
    throw new WardenError(
      "store_format",
      `${folder} should be the store's folder, and is a file; it was left untouched`,
      "move that file away; then restore the folder from a backup, or run `warden repair agents --salvage`",
    );
  }
  const names = fs.existsSync(folder)
    ? fs.readdirSync(folder).filter((name) => name !== "lost+found" && !name.endsWith(".tmp"))
    : [];
  const used = fs.existsSync(dataDir.token) || fs.existsSync(dataDir.runs);
  if (names.length === 0) return { kind: used ? "missing" : "new" };
  if (names.includes(CREATING_FILE) && !used) return { kind: "new" };

  const text = readSmallFile(path.join(folder, MANIFEST_FILE));
  const manifest = unseal<Manifest>(text);
  const found = names.filter((name) => isCollection(path.join(folder, name))).sort();
  if (manifest?.product === "warden" && manifest.format === FORMAT) {
    return { kind: "present", listed: manifest.collections, found };
  }
  const claimed = claimedFormat(text ?? "");
  if (claimed !== FORMAT && claimed !== undefined) throw formatError(dataDir, claimed);
  if (found.length === 0 && !text?.includes('"product":"warden"')) throw formatError(dataDir, undefined);
  return { kind: "present", listed: null, found };
}

export function writeManifest(disk: Disk, folder: string, collections: string[]): Promise<void> {
  const manifest: Manifest = { product: "warden", format: FORMAT, collections };
  return replaceFile(disk, path.join(folder, MANIFEST_FILE), `${seal(manifest)}\n`);
}

function isCollection(folder: string): boolean {
  return isFolder(folder) && readMeta(folder) !== null;
}

function claimedFormat(text: string): unknown {
  // One flipped bit turns the digit 1 into one of these. The checksum then still vouches for a 1.
  if (isSealed(text.replace(/"format":[0359],/, `"format":${FORMAT},`)) && !isSealed(text)) return FORMAT;
  try {
    return JSON.parse(text).format;
  } catch {
    return undefined;
  }
}

function formatError(dataDir: DataDir, format: unknown): WardenError {
  if (typeof format === "number" && format > FORMAT) {
    return new WardenError(
      "store_format",
      `${dataDir.store} has format ${format}, which is newer than this warden's format ${FORMAT}; it was left untouched`,
      "upgrade warden, or choose another data directory with --data-dir",
    );
  }
  return new WardenError(
    "store_format",
    `${dataDir.store} is not in a format that warden knows; it was left untouched`,
    "move that folder away, or choose another data directory with --data-dir",
  );
}
