import fs from "node:fs";
import { PRIVATE_FILE, PRIVATE_FOLDER, readIfPresent } from "@warden/files";
import type { ProcessIdentity, ProcessTable } from "@warden/processes";
import { errnoOf } from "@warden/protocol";
import type { AttemptFolder } from "./paths.ts";

export type Claim =
  | { kind: "none" }
  | { kind: "withdrawn" }
  /** Created and not yet written: for an instant, or for good if its maker was killed just then. */
  | { kind: "blank" }
  | { kind: "taken"; process: ProcessIdentity; at: Date };

export interface ExitStatus {
  code: number;
  at: Date;
}

const WITHDRAWN = "withdrawn\n";

export function readClaim(attempt: AttemptFolder, table: ProcessTable): Claim {
  const text = readIfPresent(attempt.claim);
  if (text === null) return { kind: "none" };
  if (text === WITHDRAWN) return { kind: "withdrawn" };
  const [, bootId, pid, started] = /^(\S+) (\d+) (.+)\n$/.exec(text) ?? [];
  if (!bootId || !started) return { kind: "blank" };
  const process = { bootId, pid: Number(pid), startTime: table.parseStartTime(started) };
  return { kind: "taken", process, at: fs.statSync(attempt.claim).mtime };
}

/** Takes the claim, so that a launch still on its way does nothing. False if the claim was taken already. */
export function withdrawClaim(attempt: AttemptFolder): boolean {
  fs.mkdirSync(attempt.dir, { recursive: true, mode: PRIVATE_FOLDER });
  try {
    fs.writeFileSync(attempt.claim, WITHDRAWN, { flag: "wx", mode: PRIVATE_FILE });
    return true;
  } catch (error) {
    if (errnoOf(error) === "EEXIST") return false;
    throw error;
  }
}

export function readExit(attempt: AttemptFolder): ExitStatus | null {
  // The newline shows that the write is complete.
  const code = /^(\d+)\n$/.exec(readIfPresent(attempt.exit) ?? "")?.[1];
  return code === undefined ? null : { code: Number(code), at: fs.statSync(attempt.exit).mtime };
}
