import fs from "node:fs";
import path from "node:path";

/** What a search gets when there is no PATH. */
const DEFAULT_PATH = "/usr/bin:/bin";

export type ProgramSearch = { found: true; path: string } | { found: false; problem: string };

/** Looks for a program as exec would. */
export function findProgram(name: string, searchPath: string | undefined, cwd: string): ProgramSearch {
  const isPath = name.includes("/");
  const folders = isPath ? [""] : (searchPath ?? DEFAULT_PATH).split(":");
  let problem = isPath ? "does not exist" : "is not on PATH";
  for (const folder of folders) {
    const candidate = path.resolve(cwd, folder, name);
    const verdict = examine(candidate);
    if (verdict === "runs") return { found: true, path: candidate };
    if (verdict === "plain file") problem = "is not executable";
    if (verdict === "folder" && isPath) problem = "is a directory";
  }
  return { found: false, problem };
}

function examine(file: string): "runs" | "plain file" | "folder" | "missing" {
  try {
    const stats = fs.statSync(file, { throwIfNoEntry: false });
    if (!stats) return "missing";
    if (stats.isDirectory()) return "folder";
  } catch {
    return "missing";
  }
  try {
    fs.accessSync(file, fs.constants.X_OK);
    return "runs";
  } catch {
    return "plain file";
  }
}
