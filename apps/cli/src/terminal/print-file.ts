import fs from "node:fs";

const CHUNK_BYTES = 256 << 10;
const PLAIN_FILE_ONLY = fs.constants.O_RDONLY | fs.constants.O_NOFOLLOW | fs.constants.O_NONBLOCK;

/** Prints what a plain file holds now, and tells how many bytes that was. One that cannot be opened has none. */
export async function printFile(file: string): Promise<number> {
  const fd = tryOpen(file);
  if (fd === null) return 0;
  try {
    const stats = fs.fstatSync(fd);
    const buffer = Buffer.allocUnsafeSlow(CHUNK_BYTES);
    let position = 0;
    while (stats.isFile() && position < stats.size) {
      const length = fs.readSync(fd, buffer, 0, buffer.length, position);
      if (length === 0) break;
      await new Promise((written) => process.stdout.write(buffer.subarray(0, length), written));
      position += length;
    }
    return position;
  } finally {
    fs.closeSync(fd);
  }
}

function tryOpen(file: string): number | null {
  try {
    return fs.openSync(file, PLAIN_FILE_ONLY);
  } catch {
    return null;
  }
}
