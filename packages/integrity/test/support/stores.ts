import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { locateDataDir } from "@warden/base/data-dir";
import { change, contentsOf, openAt, TINY } from "@warden/store/testing";
import { scratchDir } from "@warden/test-kit";
import { liveThrough } from "./workload.ts";

/** A stopped store with closed runs c0 to c7 in several segments, open runs o0 to o2, and one deleted setting. */
export async function usedStore() {
  const dataDir = locateDataDir(scratchDir());
  const contents = await withStore(dataDir, async (store) => {
    for (let n = 0; n < 8; n++) await liveThrough(store, `c${n}`);
    for (const rev of [1, 2]) {
      for (const id of ["o0", "o1", "o2"])
        await store.saveRuns([change(id, rev, { unique: [`name:${id}`] })]);
    }
    for (const id of ["kept", "deleted"]) await store.documents("settings").put(setting(id));
    await store.documents("settings").remove("deleted");
    return contentsOf(store);
  });
  fs.writeFileSync(dataDir.token, "token");
  return { dataDir, contents, at: (...names) => path.join(dataDir.store, ...names) };
}

export async function withStore(dataDir, use) {
  const store = await openAt(dataDir.root, { segmentBytes: TINY.segmentBytes });
  return use(store).finally(() => store.close());
}

export const contentsAt = (dataDir) => withStore(dataDir, contentsOf);
export const setting = (id, rev = 1) => ({ id, rev, keys: {}, unique: [], value: id });
export const remove = (target) => fs.rmSync(target, { recursive: true });

export function copyOf(folder) {
  const copy = path.join(scratchDir(), path.basename(folder));
  fs.cpSync(folder, copy, { recursive: true });
  return copy;
}

export function restore(copy, target) {
  fs.rmSync(target, { recursive: true, force: true });
  fs.cpSync(copy, target, { recursive: true });
}

export function filesIn(folder) {
  const names = fs.existsSync(folder) ? fs.readdirSync(folder, { recursive: true }) : [];
  return names.filter((name) => fs.statSync(path.join(folder, name)).isFile()).sort();
}

export const sha256 = (file) => createHash("sha256").update(fs.readFileSync(file)).digest("hex");
export const fingerprint = (folder) =>
  Object.fromEntries(filesIn(folder).map((name) => [name, sha256(path.join(folder, name))]));

export const segmentsIn = (folder) =>
  fs
    .readdirSync(folder)
    .filter((name) => name.startsWith("seg-"))
    .map((name) => path.join(folder, name));

export const linesIn = (folder) =>
  segmentsIn(folder).flatMap((file) => fs.readFileSync(file, "utf8").split(/(?<=\n)/));

/** Replaces the line of that record and revision with what `edit` makes of it. */
export function editLine(folder, id, rev, edit) {
  const line = linesIn(folder).find((text) =>
    new RegExp(`^{"seq":\\d+,"id":"${id}","rev":${rev},`).test(text),
  );
  const file = segmentsIn(folder).find((segment) => fs.readFileSync(segment, "utf8").includes(line));
  const text = fs.readFileSync(file, "utf8");
  fs.writeFileSync(file, text.replace(line, edit(line)));
  return { file, offset: text.indexOf(line) };
}

export const spoil = (line) => line.replace('"writer"', '"wriTer"');
export const drop = () => "";

export function rewrite(file, edit) {
  fs.writeFileSync(file, edit(fs.readFileSync(file, "latin1")), "latin1");
}
