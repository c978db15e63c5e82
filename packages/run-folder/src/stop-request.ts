import fs from "node:fs";
import { PRIVATE_FILE, readIfPresent } from "@warden/files";
import type { AttemptFolder } from "./paths.ts";

/** Stands in for the actor when an attempt is stopped only to go on in a terminal, or out of one. */
export const FOR_SWITCH = "(a switch of mode)";

export function requestStop(attempt: AttemptFolder, actor: string): void {
  try {
    fs.writeFileSync(attempt.stop, actor, { flag: "wx", mode: PRIVATE_FILE });
  } catch {
    // Someone asked first, or the disk is full. Neither may keep a run from being stopped.
  }
}

/** Who asked for the attempt to stop, if anyone did. */
export function readStopRequest(attempt: AttemptFolder): string | null {
  const actor = readIfPresent(attempt.stop);
  return actor === "" ? "operator" : actor;
}
