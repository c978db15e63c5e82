import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@warden/base";
import { findProcess, membersOf, type ProcessIdentity, type ProcessTable } from "@warden/processes";
import { type Claim, readClaim, readExit, readStopRequest } from "@warden/run-folder";
import type { Attempt, AttemptStatus, Start } from "../runtime.ts";
import { markOf, treeOf } from "./names.ts";

// A claim is blank for microseconds. Only one that stays so is worth a search for its maker.
const BLANK_CLAIM_PATIENCE_MS = 2000;
const MAX_WIND_DOWN_PAUSE_MS = 32;

/** Goes by the attempt's files and the process table alone, so it works whatever state tmux is in. */
export async function observeAttempt(table: ProcessTable, attempt: Attempt): Promise<AttemptStatus> {
  try {
    return await look(table, attempt);
  } catch (error) {
    return { kind: "unknown", cause: messageOf(error) };
  }
}

export function startOf(attempt: Attempt, claim: Claim): Start | null {
  if (claim.kind === "taken") return { process: claim.process, at: claim.at };
  return attempt.process && { process: attempt.process, at: null };
}

async function look(table: ProcessTable, attempt: Attempt): Promise<AttemptStatus> {
  const { folder } = attempt;
  const claim = readClaim(folder, table);
  const start = startOf(attempt, claim);
  const mayStillStart = !start && attempt.bootId === table.bootId();
  if (mayStillStart && claim.kind === "none") return { kind: "pending" };
  const isBeingClaimed = mayStillStart && claim.kind === "blank";
  if (isBeingClaimed && Date.now() - fs.statSync(folder.claim).mtimeMs < BLANK_CLAIM_PATIENCE_MS) {
    return { kind: "pending" };
  }

  const exit = readExit(folder);
  if (start?.process && !exit && (await findProcess(table, start.process))) return { kind: "alive", start };

  const leftovers = await hasLeftovers(table, attempt, start?.process);
  // Its maker is slow and not dead, or has got on with it since the claim was read.
  if (isBeingClaimed && (leftovers || readClaim(folder, table).kind !== "blank")) return { kind: "pending" };
  const stoppedBy = readStopRequest(folder);
  // Read again: the exit status may have been written just before the process went.
  return { kind: "gone", start, exit: exit ?? readExit(folder), stoppedBy, leftovers };
}

async function hasLeftovers(
  table: ProcessTable,
  attempt: Attempt,
  top: ProcessIdentity | null | undefined,
): Promise<boolean> {
  // The script and its copier outlive the exit status by a moment. A short run is spared a reading of the whole table.
  for (let pause = 1; top && pause <= MAX_WIND_DOWN_PAUSE_MS; pause *= 2) {
    const isAlive = table.isMarkAlive(markOf(attempt), top);
    if (isAlive === false) return false;
    if (isAlive === null) break;
    await sleep(pause);
  }
  const members = membersOf(treeOf(attempt, top), await table.list(), table.bootId());
  return members.some(({ pid }) => pid !== process.pid);
}
