import fs from "node:fs";
import path from "node:path";
import { badInput, errnoOf } from "@warden/base";

/** Gives its absolute path. `cwd` is null for a request that comes from no directory. */
export function requireDirectory(given: string, origin: { cwd: string | null }): string {
  if (origin.cwd === null && !path.isAbsolute(given)) {
    throw badInput(
      `the path "${given}" is relative, and this request comes from no directory`,
      "give an absolute path",
    );
  }
  const dir = path.resolve(origin.cwd ?? "/", given);
  const problem = problemWith(dir);
  if (problem) throw badInput(`${dir} ${problem}`, "give a directory that exists and that you can enter");
  return dir;
}

function problemWith(dir: string): string | null {
  try {
    if (!fs.statSync(dir).isDirectory()) return "is not a directory";
    fs.accessSync(dir, fs.constants.X_OK);
    return null;
  } catch (error) {
    return errnoOf(error) === "EACCES" ? "cannot be entered" : "does not exist";
  }
}
