import fs from "node:fs";
import { parseJson } from "@warden/base";
import { readIfPresent, replaceFile } from "@warden/files";
import type { ProcessIdentity } from "@warden/processes";
import type { AttemptFolder } from "./paths.ts";

/** While this file is beside a workspace, a person is in it, or has left changes there that are not saved yet. */
export function visitMarkOf(workspace: string): string {
  return `${workspace}.visited`;
}

/** Such a workspace must not be removed, moved or spoilt, and may be written to at any moment. */
export function isVisited(workspace: string): boolean {
  return fs.existsSync(visitMarkOf(workspace));
}

/** A visit lasts for as long as one of these does. */
export function writeVisitProcesses(visit: AttemptFolder, processes: ProcessIdentity[]): void {
  replaceFile(processesFileOf(visit), JSON.stringify(processes));
}

/** Null until its runner has started. */
export function readVisitProcesses(visit: AttemptFolder): ProcessIdentity[] | null {
  return (parseJson(readIfPresent(processesFileOf(visit)) ?? "") as ProcessIdentity[] | undefined) ?? null;
}

function processesFileOf({ dir }: AttemptFolder): string {
  return `${dir}/processes.json`;
}
