import fs from "node:fs";
import path from "node:path";
import { realDisk } from "@warden/store/internals";

/**
 * A disk that knows what has been synced: each file's bytes, each folder's names, and each index.
 * Around every sync, `onCut` may write out what a power cut at that instant could leave.
 */
export function cuttableDisk(store, onCut) {
  const collections = fs.readdirSync(store).filter((name) => name !== "store.json");
  const names = new Map();
  const indexes = new Map();
  // Open descriptors follow a file through renames, and keep its inode from being reused.
  const files = new Map();
  let cuts = 0;

  const track = (file) => {
    const { ino } = fs.statSync(file);
    if (!files.has(ino)) files.set(ino, { fd: fs.openSync(file, "r"), synced: Buffer.alloc(0) });
    return files.get(ino);
  };
  const noteNames = (folder) => {
    const entries = fs.readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isFile());
    names.set(
      folder,
      entries.map(({ name }) => [name, track(path.join(folder, name))]),
    );
  };
  const noteIndex = (folder) =>
    indexes.set(
      folder,
      fs.readdirSync(folder).map((name) => [name, fs.readFileSync(path.join(folder, name))]),
    );

  for (const folder of [store, ...collections.map((name) => path.join(store, name))]) {
    noteNames(folder);
    if (folder !== store) noteIndex(path.join(folder, "index"));
  }
  for (const file of files.values()) file.synced = bytesNow(file);

  const writeImage = (target) => {
    const put = (folder, entries) => {
      const copy = path.join(target, path.relative(store, folder));
      fs.mkdirSync(copy, { recursive: true });
      for (const [name, bytes] of entries) fs.writeFileSync(path.join(copy, name), bytes);
    };
    cuts++;
    for (const [folder, entries] of names)
      put(
        folder,
        entries.map(([name, file]) => [name, afterCut(file, cuts)]),
      );
    for (const [folder, entries] of indexes) put(folder, entries);
  };
  const aroundSync = async (sync, note) => {
    onCut(writeImage);
    await sync();
    note();
  };

  return {
    write: realDisk.write,
    sync: (handle) =>
      aroundSync(
        () => realDisk.sync(handle),
        () => {
          const file = track(`/dev/fd/${handle.fd}`);
          file.synced = bytesNow(file);
        },
      ),
    syncFolder: (folder) =>
      aroundSync(
        () => realDisk.syncFolder(folder),
        () => noteNames(folder),
      ),
    writeIndex: (level, writes, options) =>
      aroundSync(
        () => realDisk.writeIndex(level, writes, options),
        () => options.sync && noteIndex(level.location),
      ),
  };
}

function bytesNow({ fd }) {
  const bytes = Buffer.alloc(fs.fstatSync(fd).size);
  fs.readSync(fd, bytes, 0, bytes.length, 0);
  return bytes;
}

/** Of the unsynced bytes, none survive, or the first half, or all but a hole at their start. */
function afterCut(file, nth) {
  const unsynced = bytesNow(file).subarray(file.synced.length);
  const middle = unsynced.length >> 1;
  const kept = [Buffer.alloc(0), unsynced.subarray(0, middle), Buffer.from(unsynced).fill(0, 0, middle)][
    nth % 3
  ];
  return Buffer.concat([file.synced, kept]);
}
