import { type Issue, type IssueEvent, isSameLabel } from "@warden/forges";
import type { IssueTask } from "../../../admission/issues/task.ts";
import type { Intake, SkippedIssue } from "../../../repos/projects/intake.ts";
import type { IssueOrigin } from "../../../runs/record.ts";
import type { LoopFacts, StartRun } from "../../controller.ts";

export interface LabelFacts {
  /** The numbers of all the open issues that have the label. */
  labelled: number[];
  /** Those that may have changed since they were last dealt with, and that could be read. */
  candidates: Candidate[];
}

export interface Candidate {
  issue: Issue;
  events: IssueEvent[];
  /** The runs that were ever started for it. */
  runs: ({ id: string; isOpen: boolean } & Pick<IssueOrigin, "label" | "seenThrough">)[];
  /** These two are asked of the forge only if `needsReading`. The task is null if its text cannot be vouched for. */
  reading: { isLabellerTrusted: boolean; task: IssueTask | null } | null;
}

export interface Start extends StartRun {
  task: IssueTask;
}

export type Action = { project: string } & (
  | { kind: "skip" | "explain"; skipped: SkippedIssue }
  | { kind: "forget"; number: number }
  /** Nothing is left to do until the issue changes. */
  | { kind: "settle"; issue: Issue; now: number }
  /** The dispatch was refused. It is tried again at the next poll. */
  | { kind: "warn"; number: number; refusal: string }
);

/** Gives each labelling at most one run, or records why it gets none. */
export function reconcile(intake: Intake, facts: LabelFacts & LoopFacts): (Start | Action)[] {
  const project = intake.project.name;
  const decided = facts.candidates.flatMap((candidate) => decide(intake, candidate, facts));
  const ofSkipped = intake.skipped.flatMap((skipped): Action[] => {
    const { number, owesComment } = skipped;
    const candidate = facts.candidates.find(({ issue }) => issue.number === number);
    const isOutdated = candidate && standingOf(intake, candidate) !== "skipped";
    if (isOutdated || !facts.labelled.includes(number)) return [{ kind: "forget", project, number }];
    return owesComment ? [{ kind: "explain", project, skipped }] : [];
  });
  return [...ofSkipped, ...decided];
}

/** The event that gave the issue its label. Null if the latest one took it away, or there is none. */
export function labellingOf(events: IssueEvent[], label: string): IssueEvent | null {
  const latest = events.findLast((event) => "label" in event && isSameLabel(event.label, label));
  return latest?.kind === "labelled" ? latest : null;
}

/** Whether only trust stands between the issue and a run. */
export function needsReading(intake: Intake, candidate: Candidate): boolean {
  return standingOf(intake, candidate) === "new";
}

type Standing = "new" | "has run" | "skipped" | "waits" | "no labeller" | "closed since" | "taken";

function standingOf({ label, skipped }: Intake, { issue, events, runs }: Candidate): Standing {
  const labelling = labellingOf(events, label);
  const id = labelling?.id ?? 0;
  if (labelling && runs.some(({ seenThrough }) => seenThrough >= id)) return "has run";
  if (skipped.some((each) => each.number === issue.number && each.labelling === id)) return "skipped";
  if (!labelling) return "no labeller";
  // Its author can reopen an issue, and must not start a run by that.
  if (events.some((event) => event.kind === "closed" && event.id > id)) return "closed since";
  const open = runs.find(({ isOpen }) => isOpen);
  // The run of an earlier labelling is being cancelled, since its label was taken away in between.
  return open ? (open.label === null ? "taken" : "waits") : "new";
}

function decide(intake: Intake, candidate: Candidate, { now, refusals }: LoopFacts): (Start | Action)[] {
  const { issue, events, reading, runs } = candidate;
  const { number, url } = issue;
  const project = intake.project.name;
  const labelling = labellingOf(events, intake.label);
  const again = "remove the label and add it again";
  const orByHand = `or run \`warden run --project ${project} --issue ${number}\``;
  const skip = (reason: string, owesComment = false): Action[] => [
    { kind: "skip", project, skipped: { number, url, reason, labelling: labelling?.id ?? 0, owesComment } },
  ];

  switch (standingOf(intake, candidate)) {
    case "has run":
      return [{ kind: "settle", project, issue, now }];
    case "skipped":
      // A forge may list a label before its event.
      return labelling ? [{ kind: "settle", project, issue, now }] : [];
    case "waits":
      return [];
    case "no labeller":
      return skip(`the forge does not show who labelled it; ${again}`);
    case "closed since":
      return skip(`it was closed after it was labelled; ${again}`);
    case "taken":
      return skip(
        `run ${runs.find(({ isOpen }) => isOpen)?.id} was at work on it already; for another run, ${again}`,
      );
    case "new": {
      if (!reading || !labelling) return [];
      if (!reading.isLabellerTrusted)
        return skip(
          `it was labelled by ${labelling.actor ?? "a deleted account"}, who has no write access; read it, then ${again}, ${orByHand}`,
        );
      if (!reading.task)
        return skip(
          `someone without write access may have edited it since it was labelled; read it as it is now, then ${again}, ${orByHand}`,
          true,
        );
      const step = `${issue.key}:${labelling.id}`;
      const refusal = refusals.get(step);
      if (refusal !== undefined) return [{ kind: "warn", project, number, refusal }];
      return [{ kind: "start", owner: issue.key, step, task: reading.task }];
    }
  }
}
