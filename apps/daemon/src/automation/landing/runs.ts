import { abridge } from "@warden/base";
import { Redactor } from "@warden/secrets";
import { continueRun, type FollowUpServices, trialAfter } from "../../admission/planning/follow-up.ts";
import { lastAskedFor } from "../../changes/landing/request.ts";
import { secretsOf } from "../../changes/secrets.ts";
import type { RunReader } from "../../runs/output/run-reader.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { Dispatch } from "../controller.ts";
import { placeOf } from "./observe.ts";
import { promptFor } from "./prompts.ts";
import type { Start } from "./reconcile.ts";

/** A check that has no limit of its own and takes longer than this has hung. */
const TRIAL_TIMEOUT_MS = 60 * 60_000;
const MAX_TRIAL_NAME = 100;
const OUTPUT = { lines: 100, characters: 8000 };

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
  // What a sandbox wrote is run only in a sandbox.
  const model = runs.findLast(({ sandboxed }) => sandboxed) ?? lastAskedFor(runs);
  if (!latest || !model) return;

  const { given = {} } = delivery.landings.environmentsOf(landing) ?? {};
  const source = model.sandboxed ? given : use.env;
  const env = Object.fromEntries(
    model.internal.asked.envNames.flatMap((name) =>
      source[name] === undefined ? [] : [[name, source[name]]],
    ),
  );
  const caller = { cwd: model.cwd, env: use.env, umask: use.umask };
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
  const output = failed ? redactor.text(await endOfOutput(reader, failed)).slice(-OUTPUT.characters) : "";
  const agent = runs.findLast(({ command }) => command === null);
  const body = {
    ...quiet,
    caller,
    prompt: promptFor(landing, problem, output),
    permissions: agent?.permissions ?? undefined,
    interactive: false,
    // The name stays with the run that a person started, so that `wait` and `retry` find that one.
    name: undefined,
    max_usd: leftUsd ?? undefined,
    // The queue checks the very commit that is to land, and counts the rounds.
    check: "",
    fix: undefined,
  };
  await continueRun(services, latest, body, (spec, followUp) =>
    dispatch({ ...request, specs: [spec], followUp }),
  );
}

async function endOfOutput(reader: RunReader, run: RunRecord): Promise<string> {
  const { chunks } = await reader.output(run, { tail: OUTPUT.lines }, new AbortController().signal);
  let end = Buffer.alloc(0);
  // More than is shown, so that a secret at the cut is still whole when it is redacted.
  for await (const chunk of chunks) end = Buffer.concat([end, chunk]).subarray(-16 * OUTPUT.characters);
  return end.toString();
}
