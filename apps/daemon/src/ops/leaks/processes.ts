import fs from "node:fs";
import { succeeds } from "@warden/async";
import { killTree, type ProcessInfo } from "@warden/processes";
import { latestAttempt, runFolder } from "@warden/run-folder";
import { markOf, runOfMark } from "@warden/runtimes";
import { needsObserving } from "../../execution/supervision/decide.ts";
import { attemptOf } from "../../runs/places.ts";
import type { Survey, Tally } from "./survey.ts";

const GRACE_MS = 1000;

/**
 * Ends the processes that bear the mark of an attempt that the store says is over. Other installations' runs are not
 * counted.
 */
export async function tallyProcesses(survey: Survey): Promise<Tally> {
  const { table } = survey;
  const strays: string[] = [];
  let total = 0;
  for (const [mark, bearers] of byMark(await table.list())) {
    const verdict = await judge(survey, mark);
    if (verdict === "not ours") continue;
    if (verdict === "finished" && survey.mayClean() && (await ends(survey, mark))) continue;
    total += bearers.length;
    if (verdict !== "in use")
      strays.push(...bearers.map(({ pid }) => `pid ${pid} of run ${runOfMark(mark)}`));
  }
  return {
    noun: ["process", "processes"],
    total,
    strays,
    nextStep: "`warden rescue kill RUN` ends a run's processes",
  };
}

async function judge(
  { dataDir, fleet }: Survey,
  mark: string,
): Promise<"not ours" | "in use" | "finished" | "unrecorded"> {
  const id = runOfMark(mark);
  if (id === null) return "not ours";
  const record = await fleet.find(id);
  if (!record) return fs.existsSync(runFolder(dataDir.runs, id).dir) ? "unrecorded" : "not ours";
  const attempt = attemptOf(dataDir, record);
  if (markOf(attempt) === mark && needsObserving(record)) return "in use";
  // A store that was restored from a backup can be behind a run that is alive.
  const latest = latestAttempt(attempt.folder.run) ?? 0;
  const isBehind = latest > record.attempt || (markOf(attempt) === mark && record.state === "queued");
  return isBehind ? "unrecorded" : "finished";
}

function ends({ table }: Survey, mark: string): Promise<boolean> {
  return succeeds(killTree(table, { mark, roots: [] }, { graceMs: GRACE_MS }));
}

function byMark(processes: ProcessInfo[]): Map<string, ProcessInfo[]> {
  const groups = new Map<string, ProcessInfo[]>();
  for (const each of processes) {
    if (each.mark !== null) groups.set(each.mark, [...(groups.get(each.mark) ?? []), each]);
  }
  return groups;
}
