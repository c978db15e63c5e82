import fs from "node:fs";
import path from "node:path";
import { badInput, WardenError } from "@warden/base";
import { assertSocketsArePrivate, type DataDir } from "@warden/base/data-dir";
import { PRIVATE_FOLDER } from "@warden/files";
import { assertLocalFilesystem } from "@warden/locking";

const ELSEWHERE = "choose another with --data-dir or WARDEN_DATA_DIR";
const STICKY = 0o1000;

/** Makes the data directory if need be, and sees that it is this user's alone. */
export function ensurePrivateDirectory(dataDir: DataDir): void {
  const { root } = dataDir;
  const blocker = nearestNonDirectory(root);
  if (blocker) throw badInput(`${blocker} is a file, so ${root} cannot be the data directory`, ELSEWHERE);
  assertLocalFilesystem(root);
  fs.mkdirSync(root, { recursive: true, mode: PRIVATE_FOLDER });

  const { uid, mode } = fs.statSync(root);
  if (uid !== process.getuid?.()) {
    throw new WardenError(
      "forbidden",
      `${root} belongs to another user (uid ${uid})`,
      `run warden as that user, or ${ELSEWHERE}`,
    );
  }
  if (mode & STICKY) throw badInput(`${root} is shared by all users`, ELSEWHERE);
  if (mode & 0o077) fs.chmodSync(root, PRIVATE_FOLDER);
}

export function ensureSocketFolder(dataDir: DataDir): void {
  fs.mkdirSync(dataDir.sockets, { recursive: true, mode: PRIVATE_FOLDER });
  assertSocketsArePrivate(dataDir);
  fs.mkdirSync(path.dirname(dataDir.runSocket), { recursive: true, mode: PRIVATE_FOLDER });
}

/** Only the folder of a long data directory, and only once tmux has left it too. */
export function removeSocketFolder({ sockets, root, runSocket }: DataDir): void {
  if (sockets === root) return;
  for (const folder of [path.dirname(runSocket), sockets]) {
    if (fs.existsSync(folder) && fs.readdirSync(folder).length === 0) fs.rmdirSync(folder);
  }
}

function nearestNonDirectory(target: string): string | null {
  for (let at = target; at !== ""; at = at.slice(0, at.lastIndexOf("/"))) {
    if (fs.existsSync(at)) return fs.statSync(at).isDirectory() ? null : at;
  }
  return null;
}
