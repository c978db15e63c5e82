import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { errnoOf, VERSION } from "@warden/base";
import { systemTable } from "@warden/processes";
import { loadNativeModules } from "./native-modules.ts";

export const BUNDLE = "apps/cli/dist";
export const COCKPIT = "apps/web/dist";

/** This manifest is copied because it marks the bundle's files as ES modules. */
const BUNDLE_MANIFEST = "apps/cli/package.json";
/** Below this, the space is better left to the store and the runs. */
const LEAST_FREE_BYTES = 128 * 2 ** 20;

/** The folder in `builds` that holds a whole copy of the package at `root`, made now if there is none. */
export function keepCopy(root: string, builds: string): string {
  const files = filesOf(root);
  const copy = path.join(builds, `${VERSION}-${fingerprint(root, files)}`);
  ensureOwnFolder(builds);
  if (fs.existsSync(copy)) return copy;

  const { bavail, bsize } = fs.statfsSync(builds);
  if (bavail * bsize < LEAST_FREE_BYTES) throw new Error("the disk is nearly full");
  const sources = { ...loadNativeModules(root) };
  for (const file of files) sources[file] = path.join(root, file);
  const draft = fs.mkdtempSync(`${copy}.draft-`);
  try {
    // A disk that is mounted noexec can load no native module. No run uses one, so there a link will do.
    const linksNative = !allowsPrograms(draft);
    for (const [file, source] of Object.entries(sources)) {
      const target = path.join(draft, file);
      fs.mkdirSync(path.dirname(target), { recursive: true, mode: 0o700 });
      if (linksNative && file.endsWith(".node")) fs.symlinkSync(source, target);
      else copyPrivately(source, target);
    }
    fs.renameSync(draft, copy);
  } catch (error) {
    fs.rmSync(draft, { recursive: true, force: true });
    // The failure does not matter if a daemon that was starting at the same time has made the copy.
    if (!fs.existsSync(copy)) throw error;
  }
  return copy;
}

/** Changes when the package at `root` is replaced. Null while some of it is missing, as during an install. */
export function stampOf(root: string): string | null {
  try {
    return fingerprint(root, filesOf(root));
  } catch (error) {
    if (errnoOf(error) === "ENOENT") return null;
    throw error;
  }
}

function filesOf(root: string): string[] {
  return [BUNDLE_MANIFEST, ...filesIn(root, BUNDLE), ...filesIn(root, COCKPIT)];
}

function filesIn(root: string, folder: string): string[] {
  if (!fs.existsSync(path.join(root, folder))) return [];
  return fs.readdirSync(path.join(root, folder), { withFileTypes: true }).flatMap((entry) => {
    const name = `${folder}/${entry.name}`;
    return entry.isDirectory() ? filesIn(root, name) : [name];
  });
}

/**
 * The boot id is included because a copy is not synced, so a power cut may damage it. Node's module version is included
 * because native modules suit only one.
 */
function fingerprint(root: string, files: string[]): string {
  const hash = createHash("sha256").update(`${systemTable().bootId()} ${process.versions.modules}`);
  for (const file of files) {
    const { size, mtimeMs, ino } = fs.statSync(path.join(root, file));
    hash.update(`\0${file} ${size} ${mtimeMs} ${ino}`);
  }
  return hash.digest("hex").slice(0, 12);
}

/**
 * The folder's owner and mode are checked, because the data directory may have been open to others until a moment ago.
 */
function ensureOwnFolder(folder: string): void {
  fs.mkdirSync(folder, { recursive: true, mode: 0o700 });
  const { uid, mode } = fs.lstatSync(folder);
  if (uid !== process.getuid?.() || mode & 0o022) throw new Error(`others can write to ${folder}`);
}

function allowsPrograms(folder: string): boolean {
  const probe = path.join(folder, "probe");
  fs.writeFileSync(probe, "", { mode: 0o700 });
  try {
    fs.accessSync(probe, fs.constants.X_OK);
    return true;
  } catch {
    return false;
  } finally {
    fs.rmSync(probe);
  }
}

function copyPrivately(source: string, target: string): void {
  fs.copyFileSync(source, target, fs.constants.COPYFILE_FICLONE);
  fs.chmodSync(target, 0o600);
}
