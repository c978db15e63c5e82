import { isRepoUrl, isWardenError } from "@warden/base";
import { withLock } from "@warden/git";
import { isClosed } from "@warden/protocol";
import type { Dispatcher } from "../../admission/dispatch/dispatcher.ts";
import type { FollowUpServices } from "../../admission/planning/follow-up.ts";
import { prepareCandidate } from "../../changes/landing/candidate.ts";
import { moveTarget, pushAfterLanding } from "../../changes/landing/target.ts";
import type { LandingChange, LandingQueue, Landings } from "../../changes/landings.ts";
import { blockedAtTip, tellOutcome } from "../../changes/outcome.ts";
import { sizeOf } from "../../changes/tips.ts";
import type { Controls } from "../../execution/supervision/controls.ts";
import { changeIdOf } from "../../runs/derived.ts";
import { WARDEN } from "../../runs/history.ts";
import type { RunReader } from "../../runs/output/run-reader.ts";
import type { Controller, Dispatch, LoopFacts } from "../controller.ts";
import { LANDING, observeTurn, placeOf } from "./observe.ts";
import { type Action, reconcile, type Start, type Turn, trialStep } from "./reconcile.ts";
import { startLandingRun } from "./runs.ts";

/** A queue is looked at when something in it changes. This is for what tells no one, such as the end of the user's rebase. */
const LOOK_AGAIN_MS = 2000;

/** Lands the changes of each queue, one at a time. */
export class LandingController implements Controller<LandingQueue, { turn: Turn | null }, Start, Action> {
  readonly name = LANDING;
  readonly records: Landings;
  private readonly lookedAt = new Map<string, number>();

  constructor(
    private readonly services: FollowUpServices,
    private readonly dispatcher: Dispatcher,
    private readonly reader: RunReader,
    private readonly controls: Controls,
  ) {
    const { landings, fleet } = services.delivery;
    this.records = landings;
    landings.changed.add(() => this.lookedAt.clear());
    landings.ended.add((change) => void this.cancelTrial(change).catch(() => {}));
    fleet.changed.add(({ git, trigger, ended_at, question }) => {
      const isOfQueue = trigger === "landing" || (git !== null && landings.entryOf(changeIdOf(git)));
      if (isOfQueue && (ended_at !== null || question !== null)) landings.changed.emit();
    });
  }

  keyOf({ key }: LandingQueue): string {
    return key;
  }

  async dueAt({ key }: LandingQueue): Promise<number> {
    return (this.lookedAt.get(key) ?? 0) + LOOK_AGAIN_MS;
  }

  async observe(queue: LandingQueue, now: number): Promise<{ turn: Turn | null }> {
    this.lookedAt.set(queue.key, now);
    return { turn: await observeTurn(this.services.delivery, this.dispatcher, queue) };
  }

  reconcile(_queue: LandingQueue, facts: { turn: Turn | null } & LoopFacts): (Start | Action)[] {
    return reconcile(facts.turn, facts);
  }

  start(_queue: LandingQueue, start: Start, dispatch: Dispatch): Promise<void> {
    return startLandingRun(this.services, this.reader, start, dispatch);
  }

  async apply(action: Action): Promise<void> {
    try {
      await this.take(action);
    } catch (error) {
      if (
        action.kind === "block" ||
        !isWardenError(error, "git_failed", "conflict", "merge_conflict", "bad_input")
      )
        throw error;
      const { change } = action;
      const detail = `${error.message}; ${error.nextStep.replace(/, then try again$/, "")}, then run \`warden land ${change.id}\``;
      await this.take({
        kind: "block",
        change,
        reason: error.code === "merge_conflict" ? "uncommitted_files" : "refused",
        detail,
      });
    }
  }

  private async take(action: Action): Promise<void> {
    const { delivery } = this.services;
    const { landings, changes } = delivery;
    const { change } = action;
    const { landing } = change;
    if (action.kind === "save") return landings.update(change, action.fields);
    if (action.kind === "drop") return landings.end(change);
    if (action.kind === "cancel") return void (await this.controls.cancel(action.run, WARDEN));
    if (action.kind === "block") return this.block(change, action);

    const runs = await changes.runsOf(change);
    const place = await placeOf(delivery, change, runs);
    switch (action.kind) {
      case "prepare": {
        const candidate = await prepareCandidate(delivery, change, place, action);
        // Signing gives the same work another tip.
        const reviewed = landing.reviewed && candidate.head;
        return landings.update(change, { candidate, reviewed, tries: landing.tries + 1, trouble: null });
      }
      case "advance": {
        // In turn with follow-ups and `discard`, either of which may have come since the look.
        const text = await withLock(change.branch, async () =>
          landings.entryOf(change.id)?.rev === change.rev
            ? moveTarget(delivery, change, place, action)
            : null,
        );
        if (text === null) return landings.changed.emit();
        if (text === landing.trouble?.text) return;
        return landings.update(change, { trouble: { since: landing.trouble?.since ?? Date.now(), text } });
      }
      case "merged": {
        const { commit } = action;
        const head = landing.candidate?.head ?? commit;
        const warning = await pushAfterLanding(delivery, change, place, action);
        const { commits, stat } = await sizeOf(place.git, change.from, head);
        await tellOutcome(delivery, change, landing.actor, {
          step: "landed",
          ...placeInQueue(change),
          commit,
          warning,
        });
        const mergedAs = { commit, branch: landing.target };
        return landings.end(change, {
          closed: {
            state: "merged",
            head,
            commits,
            stat,
            mergedAs,
            isObserved: !isRepoUrl(change.repo),
            warning: warning ?? undefined,
          },
        });
      }
    }
  }

  /** One that is left by a crash here ends by itself. */
  private async cancelTrial({ landing }: LandingChange): Promise<void> {
    const trial = await this.dispatcher.findStarted(`${LANDING}:${landing.key}`, trialStep(landing));
    if (trial && !isClosed(trial.state)) await this.controls.cancel(trial, WARDEN);
  }

  private async block(
    change: LandingChange,
    { reason, detail }: { reason: string; detail: string },
  ): Promise<void> {
    const { delivery } = this.services;
    const blocked = await blockedAtTip(delivery, change, { reason, detail });
    await tellOutcome(delivery, change, change.landing.actor, {
      step: "blocked",
      ...placeInQueue(change),
      reason,
      detail,
    });
    await delivery.landings.end(change, { blocked });
  }
}

function placeInQueue({ branch, landing }: LandingChange): {
  branch: string;
  target: string;
  queued_at: string;
} {
  return { branch, target: landing.target, queued_at: landing.queuedAt };
}
