import { createLocks, Listeners } from "@warden/async";
import { badInput, WardenError } from "@warden/base";
import type { Forge, Issue } from "@warden/forges";
import { commentOnce } from "../../../changes/publish/issue-comment.ts";
import type { Intake, SkippedIssue } from "../../../repos/projects/intake.ts";
import type { Projects } from "../../../repos/projects/projects.ts";
import { type Repositories, withoutForgeTokens } from "../../../repos/workspaces/repositories.ts";
import type { RunStore } from "../../../runs/record.ts";
import type { Controller, Dispatch, Records } from "../../controller.ts";
import type { Polls } from "../../polls.ts";
import { SeenIssues } from "../../seen-issues.ts";
import { connectProject } from "./connect.ts";
import { observeLabelled } from "./observe.ts";
import { type Action, type LabelFacts, reconcile, type Start } from "./reconcile.ts";

/** Polls the projects that have an issue label, and starts a run for each labelling. */
export class IssueLabelController implements Controller<Intake, LabelFacts, Start, Action> {
  readonly name = "issue";
  readonly reconcile = reconcile;
  readonly records: Records<Intake>;
  readonly skipped = new Listeners<{ project: string; issue: SkippedIssue }>();
  private readonly seen = new SeenIssues();

  constructor(
    private readonly projects: Projects,
    private readonly repositories: Repositories,
    private readonly store: RunStore,
    private readonly polls: Polls,
  ) {
    this.records = {
      changed: projects.changed,
      all: () => projects.all().flatMap(({ name }) => projects.intakeOf(name) ?? []),
      get: (name) => projects.intakeOf(name) ?? undefined,
      // It is not the project's own lock, or a slow forge would hold up `project set`.
      withLock: createLocks(),
    };
    // A project's settings are a new object after each change, and are then tried at once.
    const known = new Map(projects.all().map((project) => [project.name, project]));
    projects.changed.add(() => {
      for (const [name, before] of known) if (projects.get(name) !== before) polls.forget(name);
      known.clear();
      for (const project of projects.all()) known.set(project.name, project);
    });
  }

  keyOf({ project }: Intake): string {
    return project.name;
  }

  async dueAt({ project }: Intake, now: number): Promise<number> {
    return this.polls.dueAt(project.name, now);
  }

  observe(intake: Intake, now: number): Promise<LabelFacts> {
    const { name } = intake.project;
    return this.polls.look(name, now, async () => {
      const isSettled = (issue: Issue): boolean => this.seen.isSettled(this.seenKey(name, issue), issue);
      const { failures, ...facts } = await observeLabelled(
        this.store,
        await this.forgeOf(intake),
        intake,
        isSettled,
      );
      if (failures.length > 0) this.warn(name, failures[0]);
      return facts;
    });
  }

  async start({ project, label }: Intake, { task }: Start, dispatch: Dispatch): Promise<void> {
    if (this.projects.intakeOf(project.name)?.label !== label)
      throw badInput("its project's label has changed", "give it the new one");
    const { env, umask } = this.repositories.accessOf(undefined);
    await dispatch({
      specs: [{ project: project.name, issue: task.number }],
      // Its delivery finds the token by its project, so the agent is given none.
      caller: { cwd: "/", env: withoutForgeTokens(env), umask },
      trigger: "issue",
      actor: `label:${project.name}`,
      issueTask: task,
    });
  }

  async apply(action: Action): Promise<void> {
    const { projects } = this;
    const { project } = action;
    switch (action.kind) {
      case "settle":
        return this.seen.settle(this.seenKey(project, action.issue), action.issue, action.now);
      case "forget":
        return projects.setSkipped(project, action.number, null);
      case "skip":
        await projects.setSkipped(project, action.skipped.number, action.skipped);
        return this.skipped.emit({ project, issue: action.skipped });
      case "explain":
        return this.explain(project, action.skipped).catch((error: unknown) => this.warn(project, error));
      case "warn": {
        const what = `the run for issue #${action.number} cannot start: ${action.refusal}`;
        return this.warn(
          project,
          new WardenError("conflict", what, "mend that; warden tries again at each poll"),
        );
      }
    }
  }

  private async explain(project: string, skipped: SkippedIssue): Promise<void> {
    const intake = this.projects.intakeOf(project);
    if (!intake) return;
    const { number, labelling, reason } = skipped;
    await commentOnce(
      await this.forgeOf(intake),
      number,
      `skipped ${labelling}`,
      `warden started no run: ${reason}.`,
    );
    await this.projects.setSkipped(project, number, { ...skipped, owesComment: false });
  }

  private forgeOf({ project }: Intake): Promise<Forge> {
    const { projects, repositories } = this;
    return this.polls.connect(project.name, () =>
      connectProject(repositories, project, projects.source(project), projects.forgeVariables(project.name)),
    );
  }

  private warn(project: string, error: unknown): void {
    if (this.projects.intakeOf(project)) this.polls.fail(project, error);
  }

  private seenKey(project: string, { key }: Issue): string {
    return `${project} ${this.projects.get(project)?.issues} ${key}`;
  }
}
