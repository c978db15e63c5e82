import { type FileHandle, open } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { badInput, errnoOf, loadNative, messageOf, WardenError } from "@warden/base";
import { syncPath } from "@warden/files";

export async function openToRead(file: string): Promise<FileHandle> {
  return openFile(file, "r");
}

/** Held until this process ends, however it ends: two exporters would each append every entry. */
export async function openToAppend(file: string): Promise<FileHandle> {
  const { flockSync } = loadNative("fs-ext", (): typeof import("fs-ext") =>
    createRequire(import.meta.url)("fs-ext"),
  );
  const handle = await openFile(file, "a+");
  try {
    flockSync(handle.fd, "exnb");
  } catch (error) {
    await handle.close();
    if (errnoOf(error) !== "EAGAIN" && errnoOf(error) !== "EWOULDBLOCK") throw error;
    throw new WardenError(
      "conflict",
      `another exporter is writing ${file}`,
      "stop that one, or export to another file",
    );
  }
  await syncPath(path.dirname(file));
  return handle;
}

async function openFile(file: string, flags: string): Promise<FileHandle> {
  let handle: FileHandle | undefined;
  try {
    handle = await open(file, flags, 0o600);
    if ((await handle.stat()).isFile()) return handle;
    throw new Error("it is not a regular file");
  } catch (error) {
    await handle?.close();
    throw badInput(`cannot open ${file}: ${messageOf(error)}`, "check the path and its permissions");
  }
}
