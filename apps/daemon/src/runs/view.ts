import { isClosed, type Run } from "@warden/protocol";
import { changeIdOf } from "./derived.ts";
import type { RunRecord } from "./record.ts";

/** What is true of a run only for the moment, and so is not stored. */
export interface Circumstances {
  waitingFor(record: RunRecord): Run["waiting_for"];
  usageWaitOf(record: RunRecord): Pick<Run, "resets_at" | "detail"> | null;
  landingOf(changeId: string): Run["landing"];
  /** Why supervision is stuck on this run, if it is. */
  trouble(id: string): string | null;
  isBlind(record: RunRecord): boolean;
  isRemote(record: RunRecord): boolean;
}

/** Finds the record that a caller names, and turns a record into the run that a caller sees. */
export interface RunViews {
  /** By id, name or the start of an id. */
  resolve(reference: string): Promise<RunRecord>;
  view(record: RunRecord): Run;
}

export function viewOf(record: RunRecord, circumstances: Circumstances): Run {
  const run = runOf(record);
  if (run.change_id !== null) run.landing = circumstances.landingOf(run.change_id);
  if (isClosed(run.state)) return run;
  // A remote run's workspace is not shown, because this machine has only a copy that is overwritten.
  if (run.git && circumstances.isRemote(record)) run.git = { ...run.git, workspace: null };
  const trouble = circumstances.trouble(run.id);
  if (trouble !== null) run.detail = trouble;
  if (run.state === "queued") run.waiting_for = circumstances.waitingFor(record);
  if (run.waiting_for === "usage_limit") return { ...run, ...circumstances.usageWaitOf(record) };
  if (run.state === "running" && (trouble !== null || circumstances.isBlind(record))) {
    return { ...run, activity: "unknown", activity_since: null, resets_at: null, question: null };
  }
  return run;
}

/** The stored record as the API has it. */
export function runOf({ internal, ...run }: RunRecord): Run {
  return Object.assign(run, {
    after: run.after ?? [],
    allow_hosts: run.allow_hosts ?? [],
    check: run.check ?? null,
    issue: run.issue ?? null,
    change_id: run.git && changeIdOf(run.git),
    land: internal.delivery?.land ?? false,
    landing: null,
  });
}
