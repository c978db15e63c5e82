import fs from "node:fs";
import path from "node:path";
import type { Environment } from "@warden/protocol";
import type { Account } from "../fronting/account.ts";

/** The folder of a harness's own files. */
export function folderOf(folder: Account["folder"], env: Environment): string {
  const home = env.HOME ?? "/";
  return env[folder.variable]?.replace(/^~(?=\/|$)/, () => home) || path.join(home, folder.path);
}

/** Empty if it is missing or cannot be read, which the harness itself reports. */
export function readUserFile(file: string): string {
  try {
    return fs.statSync(file).isFile() ? fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "") : "";
  } catch {
    return "";
  }
}
