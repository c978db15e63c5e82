import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { VERSION } from "@warden/base";
import { systemTable } from "@warden/processes";
import { loadNativeModules } from "./native-modules.ts";

export const BUNDLE = "apps/cli/dist";
export const COCKPIT = "apps/web/dist";

/** It says that the bundle's files are ES modules. */
const BUNDLE_MANIFEST = "apps/cli/package.json";
/** Below this, the space is better left to the store and the runs. */
const LEAST_FREE_BYTES = 128 * 2 ** 20;

/** The folder in `builds` that holds a whole copy of the package at `root`, made now if there is none. */
export function keepCopy(root: string, builds: string): string {
  const files = [BUNDLE_MANIFEST, ...filesIn(root, BUNDLE), ...filesIn(root, COCKPIT)];
  const copy = path.join(builds, `${VERSION}-${fingerprint(root, files)}`);
  ensureOwnFolder(builds);
  if (fs.existsSync(copy)) return copy;

  const { bavail, bsize } = fs.statfsSync(builds);
  if (bavail * bsize < LEAST_FREE_BYTES) throw new Error("the disk is nearly full");
  const sources = { ...loadNativeModules(root) };
  for (const file of files) sources[file] = path.join(root, file);
  const draft = fs.mkdtempSync(`${copy}.draft-`);
  try {
    for (const [file, source] of Object.entries(sources)) copyPrivately(source, path.join(draft, file));
    fs.renameSync(draft, copy);
  } catch (error) {
    fs.rmSync(draft, { recursive: true, force: true });
    // Unless a daemon that was starting at the same time has made it.
    if (!fs.existsSync(copy)) throw error;
  }
  return copy;
}

function filesIn(root: string, folder: string): string[] {
  if (!fs.existsSync(path.join(root, folder))) return [];
  return fs.readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = `${folder}/${entry.name}`;
    return entry.isDirectory() ? filesIn(root, name) : [name];
  });
}

/** A copy is not synced, so one from before a power cut is never used. Its native modules suit only one Node. */
function fingerprint(root: string, files: string[]): string {
  const hash = createHash("sha256").update(`${systemTable().bootId()} ${process.versions.modules}`);
  for (const file of files) {
    const { size, mtimeMs, ino } = fs.statSync(path.join(root, file));
    hash.update(`\0${file} ${size} ${mtimeMs} ${ino}`);
  }
  return hash.digest("hex").slice(0, 12);
}

/** The data directory may have been open to others until a moment ago. */
function ensureOwnFolder(folder: string): void {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = fs.lstatSync(folder);
  if (uid !== process.getuid?.() || mode & 0o022) throw new Error(`others can write to ${folder}`);
}

function copyPrivately(source: string, target: string): void {
  fs.mkdirSync(path.dirname(target), { recursive: true, mode: 0o700 });
  fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE);
  fs.chmodSync(target, 0o600);
}
