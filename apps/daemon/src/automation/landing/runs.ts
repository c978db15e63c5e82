import { abridge, QUOTE_LIMITS } from "@warden/base";
import { Redactor } from "@warden/secrets";
import { continueRun, type FollowUpServices, trialAfter } from "../../admission/planning/follow-up.ts";
import { secretsOf } from "../../changes/secrets.ts";
import type { RunReader } from "../../runs/output/run-reader.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { Dispatch } from "../controller.ts";
import { handBackOptions, standInFor } from "../hand-back.ts";
import { placeOf } from "./observe.ts";
import { promptFor } from "./prompts.ts";
import type { Start } from "./reconcile.ts";

/** A check that has no limit of its own and takes longer than this has hung. */
const TRIAL_TIMEOUT_MS = 60 * 60_000;
const MAX_TRIAL_NAME = 100;
const OUTPUT_LINES = 100;

/** Dispatches the trial of a candidate, or a round of mending, in the name of whoever asked for the landing. */
export async function startLandingRun(
  services: FollowUpServices,
  reader: RunReader,
  start: Start,
  dispatch: Dispatch,
): Promise<void> {
  const { delivery } = services;
  const { change } = start;
  const { landing } = change;
  const runs = await delivery.changes.runsOf(change);
  const { use } = await placeOf(delivery, change, runs);
  const latest = runs.at(-1);
  const { given = {}, withoutAgent } = delivery.landings.environmentsOf(landing) ?? {};
  const standIn = standInFor(runs, { env: use.env, given, withoutAgent }, use.umask);
  if (!latest || !standIn) return;

  const { model, caller, agentsCaller, env } = standIn;
  const request = { caller, trigger: "landing", actor: landing.actor } as const;
  const quiet = { env, push: false, pr: false, land: false };

  if ("commit" in start) {
    const command = ["sh", "-c", landing.check ?? ""];
    const timeout = model.timeout_ms ?? TRIAL_TIMEOUT_MS;
    const { spec, followUp } = trialAfter(services, model, start.commit, {
      ...quiet,
      command,
      timeout,
      check: "",
      fix: undefined,
    });
    const name = abridge(`check of ${latest.name ?? change.id}`, MAX_TRIAL_NAME);
    await dispatch({ ...request, specs: [{ ...spec, name }], followUp });
    return;
  }
  const { problem, leftUsd } = start;
  const failed = problem.kind === "check_failed" ? await delivery.fleet.find(problem.runId) : null;
  const redactor = new Redactor(await secretsOf(delivery, runs, { ...use, env: { ...use.env, ...given } }));
  const output = failed ? redactor.text(await endOfOutput(reader, failed)) : "";
  const body = {
    ...handBackOptions(runs, standIn, leftUsd),
    ...quiet,
    prompt: promptFor(landing, problem, output),
    // The queue checks the very commit that is to land, and counts the rounds.
    check: "",
    fix: undefined,
  };
  await continueRun(services, latest, body, (spec, followUp) =>
    dispatch({ ...request, caller: agentsCaller, specs: [spec], followUp }),
  );
}

async function endOfOutput(reader: RunReader, run: RunRecord): Promise<string> {
  const { chunks } = await reader.output(run, { tail: OUTPUT_LINES }, new AbortController().signal);
  let end = Buffer.alloc(0);
  // More than is shown, so that a secret at the cut is still whole when it is redacted.
  for await (const chunk of chunks) end = Buffer.concat([end, chunk]).subarray(-16 * QUOTE_LIMITS.log);
  return end.toString();
}
