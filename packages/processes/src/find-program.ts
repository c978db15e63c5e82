import fs from "node:fs";
import path from "node:path";

/** NixOS has nothing in /bin and /usr/bin but `sh` and `env`, and keeps the rest here. */
export const NIXOS_PROGRAMS = "/run/current-system/sw";

/** Where the system's own tools are. It is also what a search gets when there is no PATH. */
export const SYSTEM_PATH = `/usr/bin:/bin:${NIXOS_PROGRAMS}/bin`;

export type ProgramSearch = { found: true; path: string } | { found: false; problem: string };

/** Looks for a program as exec would. */
export function findProgram(name: string, searchPath: string | undefined, cwd: string): ProgramSearch {
  const isPath = name.includes("/");
  const folders = isPath ? [""] : (searchPath ?? SYSTEM_PATH).split(":");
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
