import type { WardenError } from "@warden/base";
import type { ChangeServices } from "../../changes/services.ts";
import type { Controls } from "../../execution/supervision/controls.ts";
import type { Projects } from "../../repos/projects/projects.ts";
import type { RunStore } from "../../runs/record.ts";
import { Polls } from "../polls.ts";
import { IssueLabelController } from "./labels/controller.ts";
import { IssueRunController } from "./runs/controller.ts";
import { FollowedRuns } from "./runs/followed-runs.ts";

export interface IssuePolling {
  labels: IssueLabelController;
  runs: IssueRunController;
  /** Each project and run that is polled for, with what stands in its way. */
  polled(): Polled[];
}

export type Polled = { failure: WardenError | null } & (
  | { project: string; skipped: number }
  | { runId: string; number: number }
);

/** The two controllers of issues: one starts a run for each label, and the other follows each run's issue. */
export async function loadIssuePolling(
  { delivery, projects, store }: { delivery: ChangeServices; projects: Projects; store: RunStore },
  controls: Controls,
  intervalMs: number,
): Promise<IssuePolling> {
  const [ofProjects, ofRuns] = [new Polls(intervalMs), new Polls(intervalMs)];
  projects.changed.add(() => ofRuns.disconnect());
  const labels = new IssueLabelController(projects, delivery.repositories, store, ofProjects);
  const runs = new IssueRunController(
    await FollowedRuns.load(delivery, store),
    delivery,
    projects,
    controls,
    ofRuns,
  );
  return {
    labels,
    runs,
    polled: () => [
      ...labels.records.all().map(({ project: { name }, skipped }) => ({
        project: name,
        skipped: skipped.length,
        failure: ofProjects.failureOf(name),
      })),
      ...runs.records.all().map(({ id, number }) => ({ runId: id, number, failure: ofRuns.failureOf(id) })),
    ],
  };
}
