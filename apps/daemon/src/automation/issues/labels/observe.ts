import { createTrust, type Forge, type Issue, type Trust, vouchedText } from "@warden/forges";
import { isClosed } from "@warden/protocol";
import { readIssueTask } from "../../../admission/issues/task.ts";
import type { Intake } from "../../../repos/projects/intake.ts";
import { allRuns } from "../../../runs/all-runs.ts";
import { INDEX } from "../../../runs/indexes.ts";
import type { RunStore } from "../../../runs/record.ts";
import { type Candidate, type LabelFacts, labellingOf, needsReading } from "./reconcile.ts";

/** A backlog is read a few issues at a time, so that each run starts soon after its issue was read. */
const TASKS_AT_ONCE = 10;

/** Looks at a project's labelled issues. One that cannot be read is left out, with its failure, and holds up no other. */
export async function observeLabelled(
  store: RunStore,
  forge: Forge,
  intake: Intake,
  isSettled: (issue: Issue) => boolean,
): Promise<LabelFacts & { failures: unknown[] }> {
  const issues = await forge.labelledIssues(intake.label);
  const trust = createTrust(forge, intake.project.trusted_bots);
  const candidates: Candidate[] = [];
  const failures: unknown[] = [];
  for (const issue of issues.filter((each) => !isSettled(each))) {
    if (candidates.filter(({ reading }) => reading?.task).length >= TASKS_AT_ONCE) break;
    try {
      const events = await forge.issueEvents(issue.number);
      const candidate = { issue, events, runs: await runsFor(store, issue), reading: null };
      const reading = needsReading(intake, candidate)
        ? await read(forge, trust, intake.label, candidate)
        : null;
      candidates.push({ ...candidate, reading });
    } catch (error) {
      failures.push(error);
      // A forge that has gone down is not asked about each of the rest.
      if (failures.length >= TASKS_AT_ONCE) break;
    }
  }
  return { labelled: issues.map(({ number }) => number), candidates, failures };
}

async function runsFor(store: RunStore, { key }: Issue): Promise<Candidate["runs"]> {
  const runs: Candidate["runs"] = [];
  for await (const { id, state, internal } of allRuns(store, { scope: "all", by: INDEX.issue(key) }))
    if (internal.issue) runs.push({ ...internal.issue, id, isOpen: !isClosed(state) });
  return runs;
}

async function read(
  forge: Forge,
  trust: Trust,
  label: string,
  { issue, events }: Candidate,
): Promise<Candidate["reading"]> {
  const labelling = labellingOf(events, label);
  if (!labelling?.actor || !(await trust(labelling.actor))) return { isLabellerTrusted: false, task: null };
  const text = await vouchedText(forge, trust, { issue, events, labelling });
  return {
    isLabellerTrusted: true,
    task: text && (await readIssueTask(forge, trust, { issue, events, text, label })),
  };
}
