import { badInput, formatDuration } from "@warden/base";
import { findRun, latestWithTag, waitForRuns } from "@warden/client";
import { hasEndedTurn, statusOf } from "@warden/presentation";
import { isSettled, LIMITS } from "@warden/protocol";
import { Label, PositiveDuration } from "@warden/protocol/schemas/fields";
import { Run } from "@warden/protocol/schemas/run";
import * as z from "zod";
import { bounded } from "../bounds.ts";
import { type Call, defineTool, READS, RunReference } from "../tool.ts";
import { BriefRuns, briefRuns } from "./brief-runs.ts";

// Many clients give up on a call after a minute.
const DEFAULT_TIMEOUT = "50s";
const PROGRESS_MS = 5000;

const Timeout = PositiveDuration.optional().describe(
  `Seconds, or a time such as "10m"; ${DEFAULT_TIMEOUT} by default.`,
);
const TimedOut = z.boolean().describe("The wait ran out, not the run.");

export const waitForRun = defineTool({
  name: "wait_for_run",
  title: "Wait for a run",
  description:
    "Waits until a run ends, is interrupted or needs a person. Use it instead of polling; if `timed_out`, wait again.",
  hints: READS,
  input: RunReference.extend({ timeout: Timeout }),
  output: Run.extend({ timed_out: TimedOut }),
  async run({ id, timeout = DEFAULT_TIMEOUT }, call) {
    const { runs, timed_out } = await watch([await findRun(call.client, id)], "all", timeout, call);
    return { ...bounded(runs[0] as Run), timed_out };
  },
});

export const waitForSeveral = defineTool({
  name: "wait_for_runs",
  title: "Wait for several runs",
  description:
    "Like wait_for_run, in brief. Use it for several runs; with `any`, leave the ended ones out next time.",
  hints: READS,
  input: z.strictObject({
    ids: z.array(RunReference.shape.id).min(1).max(LIMITS.listItems).optional(),
    tag: Label.optional().describe("In place of `ids`."),
    until: z.enum(["all", "any"]).optional().describe("`all` by default."),
    timeout: Timeout,
  }),
  output: BriefRuns.extend({ timed_out: TimedOut }),
  async run({ ids, tag, until = "all", timeout = DEFAULT_TIMEOUT }, call) {
    if ((ids === undefined) === (tag === undefined))
      throw badInput("wait_for_runs takes either `ids` or `tag`", "give one of the two");
    const first = tag === undefined ? [] : await latestWithTag(call.client, tag);
    for (const id of ids ?? []) first.push(await findRun(call.client, id));
    const { runs, timed_out } = await watch(first, until, timeout, call);
    const hasNews = (run: Run): number => Number(isSettled(run.state) || needsPerson(run));
    return { ...briefRuns(runs.sort((a, b) => hasNews(b) - hasNews(a))), timed_out };
  },
});

async function watch(
  first: Run[],
  until: "all" | "any",
  timeout: z.input<typeof PositiveDuration>,
  { client, signal: cancelled, reportProgress }: Call,
): Promise<{ runs: Run[]; timed_out: boolean }> {
  const latest = new Map(first.map((run) => [run.id, run]));
  const openIds = (): string[] =>
    [...latest.values()].flatMap(({ id, state }) => (isSettled(state) ? [] : id));
  const endsWait = (run: Run): boolean => (until === "any" && isSettled(run.state)) || needsPerson(run);
  const isOver = (): boolean => openIds().length === 0 || [...latest.values()].some(endsWait);
  if (isOver()) return { runs: [...latest.values()], timed_out: false };

  const enough = new AbortController();
  const stop = (): void => enough.abort();
  const startedAt = Date.now();
  let changed = first[0] as Run;
  const report = (): void =>
    reportProgress(
      `run ${changed.id} is ${statusOf(changed)}, after ${formatDuration(Date.now() - startedAt)}`,
    );
  function onRun(run: Run): void {
    changed = run;
    latest.set(run.id, run);
    report();
    if (endsWait(run)) stop();
  }

  cancelled.throwIfAborted();
  cancelled.addEventListener("abort", stop);
  const timeoutMs = Math.min(PositiveDuration.parse(timeout), LIMITS.mcpWaitMs);
  const [deadline, pulse] = [setTimeout(stop, timeoutMs), setInterval(report, PROGRESS_MS)];
  try {
    await waitForRuns(client, openIds(), { signal: enough.signal, onRun });
  } catch (error) {
    if (!enough.signal.aborted) throw error;
    // Asked afresh: the last word may be from before the daemon went away.
    for (const id of openIds()) latest.set(id, await client.call("getRun", { id, signal: cancelled }));
  } finally {
    clearTimeout(deadline);
    clearInterval(pulse);
  }
  return { runs: [...latest.values()], timed_out: !isOver() };
}

/** More waiting would not help, so this holds also if it was so before the wait began. */
function needsPerson(run: Run): boolean {
  return run.question !== null || hasEndedTurn(run);
}
