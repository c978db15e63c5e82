import { WardenError } from "@warden/base";
import type { Forge } from "@warden/forges";
import { Redactor } from "@warden/secrets";
import { continueRun, type FollowUpServices } from "../../admission/planning/follow-up.ts";
import { leftOfCap } from "../../changes/asked-for.ts";
import { redacted, replyText } from "../../changes/messages.ts";
import type { WatchedChange } from "../../changes/pull-requests.ts";
import { secretsOf } from "../../changes/secrets.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { accessOfWatch } from "../../changes/watch/connect.ts";
import { promptFor } from "../../changes/watch/prompt.ts";
import { OWN_MARK } from "../../changes/watch/read-pull.ts";
import type { GitRun } from "../../repos/workspaces/git-run.ts";
import type { Dispatch } from "../controller.ts";
import { handBackOptions, standInFor } from "../hand-back.ts";
import type { Start } from "./reconcile.ts";

/** Dispatches one round, in the name of whoever asked for the watch. It has the check of the last run that a person started. */
export async function startRound(
  services: FollowUpServices,
  forge: Forge,
  { change, seen, items, command }: Start,
  dispatch: Dispatch,
): Promise<void> {
  const { delivery } = services;
  const { id, watch } = change;
  const { runs, pull } = seen;
  const saved = delivery.pullRequests.environmentsOf(watch);
  const standIn = saved && standInFor(runs, saved, watch.umask);
  const latest = runs.at(-1);
  if (!standIn || !latest) return;

  const { prompt, feedback } = await promptFor(forge, pull, items, await redactorOf(delivery, change, runs));
  const task =
    command === null
      ? { prompt, caller: standIn.agentsCaller }
      : {
          command: ["sh", "-c", command],
          caller: standIn.caller,
          permissions: undefined,
          max_usd: undefined,
        };
  const body = { ...handBackOptions(runs, standIn, leftOfCap(runs)), ...task, push: true, pr: true };
  await continueRun(services, command === null ? latest : standIn.model, body, (spec, followUp) => {
    // This holds the branch's lock, and a merge, `unwatch` or a person's follow-up may have come since the look.
    const present = delivery.pullRequests.get(id);
    if (
      followUp.change === null ||
      present?.watch?.key !== watch.key ||
      present.closed ||
      present.runs.length !== change.runs.length
    )
      throw new WardenError(
        "conflict",
        "the change has moved on since its pull request was read",
        "wait for the next look",
      );
    return dispatch({
      caller: task.caller,
      trigger: "watch",
      actor: watch.actor,
      specs: [spec],
      followUp: { ...followUp, feedback },
    });
  });
}

/** Says on the pull request what came of a round. A comment that was posted just before a crash is found by its mark. */
export async function replyOnce(
  services: ChangeServices,
  forge: Forge,
  change: WatchedChange,
  run: GitRun,
): Promise<void> {
  const { number, url } = change.pr;
  const mark = `${OWN_MARK} reply ${run.id} -->`;
  const marked = (await forge.comments(number)).filter(({ body }) => body.startsWith(mark));
  // Anyone can write the mark.
  const own = marked.length > 0 ? await forge.ownLogin() : null;
  if (!marked.some(({ author }) => author === own)) {
    const redactor = await redactorOf(services, change, [run]);
    await forge.postComment(number, `${mark}\n${redactor.text(replyText(redacted(run, redactor)))}`);
  }
  const event = { type: "delivery", actor: change.watch.actor, data: { step: "replied", url } };
  await services.fleet.amendClosed(run.id, (current) => current, event);
}

async function redactorOf(
  services: ChangeServices,
  change: WatchedChange,
  runs: GitRun[],
): Promise<Redactor> {
  const access = accessOfWatch(services, change);
  const given = services.pullRequests.environmentsOf(change.watch)?.given;
  return new Redactor(await secretsOf(services, runs, { ...access, env: { ...access.env, ...given } }));
}
