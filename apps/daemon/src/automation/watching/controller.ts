import { isWardenError } from "@warden/base";
import type { FollowUpServices } from "../../admission/planning/follow-up.ts";
import { blockedAtTip, tellOutcome } from "../../changes/outcome.ts";
import { deliverAgain } from "../../changes/publish/deliver-again.ts";
import type { ProposedChange, PullRequests, WatchedChange } from "../../changes/pull-requests.ts";
import { accessOfWatch } from "../../changes/watch/connect.ts";
import type { Controls } from "../../execution/supervision/controls.ts";
import type { GitRun } from "../../repos/workspaces/git-run.ts";
import { changeIdOf } from "../../runs/derived.ts";
import { WARDEN } from "../../runs/history.ts";
import type { Controller, Dispatch, LoopFacts } from "../controller.ts";
import { askToMerge, placeOnForge, recordMerge } from "./merge.ts";
import type { Poller } from "./poller.ts";
import { type Action, type Facts, reconcile, type Start } from "./reconcile.ts";
import { replyOnce, startRound } from "./round.ts";

/** Keeps each change's knowledge of its pull request up to date, and acts on those that are watched. */
export class WatchController implements Controller<ProposedChange, Facts, Start, Action> {
  readonly name = "watch";
  readonly records: PullRequests;

  constructor(
    private readonly services: FollowUpServices,
    private readonly poller: Poller,
    private readonly controls: Pick<Controls, "cancel">,
  ) {
    const { pullRequests, fleet } = services.delivery;
    this.records = pullRequests;
    fleet.changed.add(({ git, ended_at }) => {
      if (git && ended_at !== null && pullRequests.get(changeIdOf(git))?.watch)
        this.lookNowAt(changeIdOf(git));
    });
  }

  keyOf({ id }: ProposedChange): string {
    return id;
  }

  async dueAt(change: ProposedChange, now: number): Promise<number | null> {
    return this.poller.dueAt(change, now);
  }

  async observe(change: ProposedChange, now: number): Promise<Facts> {
    const isBusy = this.services.delivery.fleet.get(change.runs.at(-1) ?? "") !== undefined;
    return { seen: await this.poller.look(change, now), isBusy, pollMs: this.poller.pace.pollMs };
  }

  reconcile(change: ProposedChange, facts: Facts & LoopFacts): (Start | Action)[] {
    return reconcile(change, facts);
  }

  async start(change: ProposedChange, start: Start, dispatch: Dispatch): Promise<void> {
    this.poller.lookAgain(change.id, "next");
    await startRound(this.services, await this.poller.forgeOf(change), start, dispatch);
  }

  async apply(action: Action): Promise<void> {
    try {
      await this.take(action);
    } catch (error) {
      this.poller.noteFailure(action.change, error);
      throw error;
    }
  }

  private async take(action: Action): Promise<void> {
    const { poller, records } = this;
    const { delivery } = this.services;
    const { id, pr } = action.change;
    switch (action.kind) {
      case "note": {
        const fields = { pr: action.pr, ...(action.pr.ci !== null && { hasHadCi: true as const }) };
        // What was read is of no use if a push or another pull request has come since.
        return void (await delivery.changes.update(id, (present) =>
          present.pr?.number === pr.number && present.pushed.commit === action.change.pushed.commit
            ? fields
            : null,
        ));
      }
      case "merged":
        await recordMerge(delivery, action.change, action.pr, action.pull);
        for (const above of records.all())
          if (above.pr.base === action.change.branch) this.lookNowAt(above.id);
        return;
      case "retarget":
        await (await poller.forgeOf(action.change)).retarget(pr.number, action.base);
        return poller.lookAgain(id, "next");
      case "save":
        if (action.fields.refusals) poller.lookAgain(id, "next");
        return records.update(action.change, action.fields);
      case "reply":
        return replyOnce(delivery, await poller.forgeOf(action.change), action.change, action.run);
      case "push":
        return this.pushAgain(action.change, action.run);
      case "cancel":
        return void (await this.controls.cancel(action.run, WARDEN));
      case "merge":
        if (await askToMerge(delivery, await poller.forgeOf(action.change), action.change, action.commit))
          this.lookNowAt(id);
        return;
      case "stop":
      case "block": {
        const { change, reason, detail } = action;
        const blocked = await blockedAtTip(delivery, change, action);
        if (records.get(id)?.watch?.key !== change.watch.key) return;
        await tellOutcome(delivery, change, change.watch.actor, {
          step: "blocked",
          ...placeOnForge(change),
          reason,
          detail,
        });
        return records.update(change, action.kind === "stop" ? null : { waitsFor: null }, { blocked });
      }
      case "unblock":
        return records.update(action.change, {}, { blocked: null });
      case "drop":
        return records.update(action.change, null);
    }
  }

  private async pushAgain(change: WatchedChange, run: GitRun): Promise<void> {
    const { delivery } = this.services;
    const { watch } = change;
    const caller = { ...accessOfWatch(delivery, change), cwd: run.cwd };
    const isPushed = await deliverAgain(delivery, run, { caller }, watch.actor).then(
      () => true,
      (error: unknown) => (isWardenError(error) ? false : Promise.reject(error)),
    );
    await this.records.update(change, { refusals: isPushed ? 0 : watch.refusals + 1 });
    this.poller.lookAgain(change.id, "next");
  }

  private lookNowAt(changeId: string): void {
    this.poller.lookAgain(changeId, "now");
    this.records.changed.emit();
  }
}
