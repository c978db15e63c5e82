import { toWardenError } from "@warden/base";
import type { Forge } from "@warden/forges";
import { isClosed } from "@warden/protocol";
import { reportOutcome } from "../../../changes/publish/issue-comment.ts";
import { forgeOf } from "../../../changes/publish/pull-request.ts";
import { requireDestination } from "../../../changes/remotes.ts";
import type { ChangeServices } from "../../../changes/services.ts";
import type { Controls } from "../../../execution/supervision/controls.ts";
import type { Projects } from "../../../repos/projects/projects.ts";
import { useOf } from "../../../repos/workspaces/git-run.ts";
import { WARDEN } from "../../../runs/history.ts";
import type { Controller } from "../../controller.ts";
import type { Polls } from "../../polls.ts";
import { SeenIssues } from "../../seen-issues.ts";
import type { FollowedRun, FollowedRuns } from "./followed-runs.ts";
import { type Action, hasTriesLeft, type IssueFacts, reconcile } from "./reconcile.ts";
import { isUndelivered, redeliver } from "./redeliver.ts";

/** Follows the issue of each run that came from one, until it has told that issue the outcome. It starts no run. */
export class IssueRunController implements Controller<FollowedRun, IssueFacts, never, Action> {
  readonly name = "issue-run";
  readonly reconcile = reconcile;
  private readonly seen = new SeenIssues();

  constructor(
    readonly records: FollowedRuns,
    private readonly services: ChangeServices,
    private readonly projects: Projects,
    private readonly controls: Controls,
    private readonly polls: Polls,
  ) {
    // The outcome does not wait for the next poll.
    services.fleet.changed.add(({ id, state, internal }) => {
      if (internal.issue && isClosed(state)) polls.forget(id);
    });
  }

  keyOf({ id }: FollowedRun): string {
    return id;
  }

  async dueAt(followed: FollowedRun, now: number): Promise<number> {
    return this.isTurnedOff(followed) ? now : this.polls.dueAt(followed.id, now);
  }

  async observe(followed: FollowedRun, now: number): Promise<IssueFacts> {
    const { id, number, state, isEnding, origin } = followed;
    const isTurnedOff = this.isTurnedOff(followed);
    const isOwed = isClosed(state) && (await isUndelivered(this.services, followed.run));
    const mayBeCancelled = !isClosed(state) && !isEnding && origin.withdrawn === undefined;
    const isNeeded = !isTurnedOff && (mayBeCancelled || (isOwed && hasTriesLeft(followed, now)));
    const look = await this.polls.look(id, now, async () => {
      if (!isNeeded) return null;
      const forge = await this.forgeOf(followed);
      const issue = await forge.issue(number);
      return { issue, events: this.seen.isSettled(id, issue) ? [] : await forge.issueEvents(number) };
    });
    return { isTurnedOff, isUndelivered: isOwed, look };
  }

  async start(): Promise<void> {}

  async apply(action: Action): Promise<void> {
    const { records } = this;
    const { id } = action;
    const followed = records.get(id);
    if (!followed) return;
    switch (action.kind) {
      case "settle":
        return this.seen.settle(id, action.issue, action.now);
      case "cancel":
        if (isClosed(followed.state) || followed.isEnding) return;
        await records.update(id, { withdrawn: action.why }, [`warden cancelled it, since ${action.why}`]);
        return void (await this.controls.cancel(followed.run, WARDEN));
      case "deliver":
        return this.deliver(followed, action.withdrawn);
      case "report":
        return this.report(followed, action.isLastTry);
      case "drop":
        return this.end(id, [
          `issue #${followed.number} gets no comment, since its project no longer takes up issues`,
        ]);
    }
  }

  private async deliver(followed: FollowedRun, withdrawn: string | null): Promise<void> {
    const { id, run, origin } = followed;
    await this.records.update(id, {
      redeliveries: (origin.redeliveries ?? 0) + 1,
      withdrawn: withdrawn ?? undefined,
    });
    if (await redeliver(this.services, run, this.records.accessOf(followed), withdrawn !== null))
      this.polls.forget(id);
  }

  private async report(followed: FollowedRun, isLastTry: boolean): Promise<void> {
    try {
      await reportOutcome(
        this.services,
        await this.forgeOf(followed),
        followed,
        this.records.accessOf(followed),
      );
    } catch (error) {
      if (!isLastTry) return this.polls.fail(followed.id, error);
      return this.end(followed.id, [
        `issue #${followed.number} got no comment: ${toWardenError(error).message}`,
      ]);
    }
    await this.end(followed.id, []);
  }

  private async end(id: string, warnings: string[]): Promise<void> {
    await this.records.update(id, { isDone: true }, warnings);
    this.polls.forget(id);
  }

  private isTurnedOff({ run: { project }, origin }: FollowedRun): boolean {
    if (project === null) return false;
    return (origin.label === null ? this.projects.get(project) : this.projects.intakeOf(project)) === null;
  }

  private forgeOf(followed: FollowedRun): Promise<Forge> {
    const { repositories } = this.services;
    return this.polls.connect(followed.id, async () => {
      const use = useOf(followed.run, this.records.accessOf(followed));
      return forgeOf(
        repositories,
        use,
        await requireDestination(repositories, use, followed.run.git.base_branch),
      );
    });
  }
}
