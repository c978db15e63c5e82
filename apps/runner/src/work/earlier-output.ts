import fs from "node:fs";
import { quoteLog } from "@warden/base";
import { LIMITS } from "@warden/protocol";
import { outputSize } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { OutputTail, TAIL_BYTES } from "../record/output-tail.ts";

const STARTED_BEFORE =
  "You have been started on this task before, and what you did is in the working directory. " +
  "Check what is already done, then go on from there.";

/** Tells an agent that keeps no conversation what happened so far in this run. Null at its first start. */
export function describeEarlierOutput(attempt: Attempt, isHandedBack: boolean): string | null {
  if (!isHandedBack && attempt.folder.number === 1) return null;
  const output = attempt.journal.status.summary ?? endOfLog(attempt);
  if (output.trim() === "") return STARTED_BEFORE;
  return `${STARTED_BEFORE} This is the end of your earlier output.\n\n${quoteLog(output, Infinity)}`;
}

/** It is empty in a pod, which has only the output of its own attempt. */
function endOfLog({ folder, journal }: Attempt): string {
  const size = outputSize(folder.run);
  if (size === 0) return "";
  const bytes = Buffer.alloc(Math.min(size, TAIL_BYTES));
  const log = fs.openSync(folder.run.output, "r");
  try {
    fs.readSync(log, bytes, { position: size - bytes.length });
  } finally {
    fs.closeSync(log);
  }
  const tail = new OutputTail(journal);
  tail.add(bytes);
  return tail.last(LIMITS.summaryCharacters);
}
