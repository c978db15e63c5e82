import fs from "node:fs";
import { errnoOf } from "@warden/base";

/** Null only if the file does not exist. Any other failure is a failed look, and throws. */
export function readIfPresent(file: string): string | null {
  // Absence is the usual case, and an exception costs more than a second system call.
  if (!fs.statSync(file, { throwIfNoEntry: false })) return null;
  try {
    return fs.readFileSync(file, "utf8");
  } catch (error) {
    if (errnoOf(error) === "ENOENT") return null;
    throw error;
  }
}

/** A file, a link or a whole folder. */
export function removeIfPresent(target: string): void {
  const found = fs.lstatSync(target, { throwIfNoEntry: false });
  try {
    if (found?.isDirectory()) fs.rmSync(target, { recursive: true, force: true });
    else if (found) fs.unlinkSync(target);
  } catch (error) {
    if (errnoOf(error) !== "ENOENT") throw error;
  }
}

export function namesIn(dir: string): string[] {
  return fs.existsSync(dir) ? fs.readdirSync(dir) : [];
}

/** For a folder whose names are too many to hold at once. They come in no order. */
export function* eachNameIn(dir: string): Generator<string> {
  if (!fs.existsSync(dir)) return;
  const entries = fs.opendirSync(dir, { bufferSize: 256 });
  try {
    for (let entry = entries.readSync(); entry; entry = entries.readSync()) yield entry.name;
  } finally {
    entries.closeSync();
  }
}
