import fs from "node:fs";
import { errnoOf } from "@warden/base";
import { PRIVATE_FILE, PRIVATE_FOLDER, readIfPresent } from "@warden/files";
import type { ProcessIdentity, ProcessTable } from "@warden/processes";
import type { OutputFault } from "./output-fault.ts";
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
  const [, bootId, pid, started] = /^(\S+) (\d+) (.+)\n/.exec(text) ?? [];
  if (!bootId || !started) return { kind: "blank" };
  const process = { bootId, pid: Number(pid), startTime: table.parseStartTime(started) };
  const { mtime, birthtime } = fs.statSync(attempt.claim);
  const hasNotes = text.indexOf("\n") < text.length - 1;
  // A note changes the file's time, and not every filesystem knows when a file was made.
  return { kind: "taken", process, at: hasNotes && birthtime.getTime() > 0 ? birthtime : mtime };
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
  if (code !== undefined) return { code: Number(code), at: fs.statSync(attempt.exit).mtime };
  const noted = readNote(attempt, /\nexit (\d+)\n/);
  return noted === null ? null : { code: Number(noted), at: fs.statSync(attempt.claim).mtime };
}

/** Why the copier of a plain command's log ended the work, if it did. */
export function readOutputFault(attempt: AttemptFolder): OutputFault | null {
  return readNote(attempt, /\n(output_limit|output_lost)\n/) as OutputFault | null;
}

function readNote({ claim }: AttemptFolder, pattern: RegExp): string | null {
  return pattern.exec(readIfPresent(claim) ?? "")?.[1] ?? null;
}
