import { badInput, WardenError } from "@warden/base";
import type { ContinueBody, RunSpec } from "@warden/protocol";
import { Redactor } from "@warden/secrets";
import { requireIdle } from "../../changes/open-change.ts";
import { secretsOf } from "../../changes/secrets.ts";
import { forgeOfChange } from "../../changes/watch/connect.ts";
import { failuresOf, newRemarks } from "../../changes/watch/feedback.ts";
import { findConflict } from "../../changes/watch/find-conflict.ts";
import { promptFor } from "../../changes/watch/prompt.ts";
import { readPull } from "../../changes/watch/read-pull.ts";
import { notOpen, requirePullRequest } from "../../changes/watch/request.ts";
import { requireBranch, useOf } from "../../repos/workspaces/git-run.ts";
import type { RunRecord } from "../../runs/record.ts";
import { continueRun, type FollowUp, type FollowUpServices } from "./follow-up.ts";

/** `warden continue --from-pr`. A person asks, so what still fails is handed over again, and the run has a cap of its own. */
export async function continueFromPullRequest<Result>(
  services: FollowUpServices,
  named: RunRecord,
  body: ContinueBody,
  dispatch: (spec: RunSpec, followUp: FollowUp) => Promise<Result>,
): Promise<Result> {
  const { delivery, projects } = services;
  const { changes, repositories } = delivery;
  if (body.command)
    throw badInput("--from-pr is for an agent, and a command cannot read it", "leave out one of the two");
  const run = requireBranch(named);
  const change = await changes.of(run);
  const runs = await changes.runsOf(change);
  requireIdle(change, runs);
  const { number } = requirePullRequest(change, run);
  const access = repositories.accessOf(body.caller);
  const forge = await forgeOfChange(repositories, change, run, access);
  const pull = await readPull(forge, number, projects.get(run.project)?.trusted_bots ?? []);
  if (pull.state !== "open") throw notOpen(change, pull.state, pull.url);

  const conflict = await findConflict(delivery, forge, useOf(run, access), change, pull);
  const items = [...failuresOf(pull, conflict), ...newRemarks(pull, runs)];
  if (items.length === 0)
    throw new WardenError(
      "conflict",
      `nothing is failing or unanswered on ${pull.url}`,
      `\`warden watch ${change.id}\` deals with what comes later`,
    );
  const { prompt, feedback } = await promptFor(
    forge,
    pull,
    items,
    new Redactor(await secretsOf(delivery, runs, access)),
  );
  const whole = { ...body, prompt: [body.prompt, prompt].filter(Boolean).join("\n\n") };
  return continueRun(services, run, whole, (spec, followUp) => dispatch(spec, { ...followUp, feedback }));
}
