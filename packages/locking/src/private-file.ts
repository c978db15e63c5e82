import fs from "node:fs";
import path from "node:path";

/** Opens or creates a 0600 file. If root does so in a user's folder, the file is that user's. */
export function openPrivateFile(file: string, flags: number): number {
  const fd = fs.openSync(file, flags | fs.constants.O_CREAT | fs.constants.O_NOFOLLOW, 0o600);
  if (process.getuid?.() !== 0) return fd;
  const { uid, gid } = fs.statSync(path.dirname(file));
  if (fs.fstatSync(fd).uid !== uid) fs.fchownSync(fd, uid, gid);
  return fd;
}
