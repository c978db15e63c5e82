import { formatDuration } from "@warden/base";
import { type Client, findRun, waitForRuns } from "@warden/client";
import { statusOf } from "@warden/presentation";
import { isSettled, LIMITS } from "@warden/protocol";
import { PositiveDuration } from "@warden/protocol/schemas/fields";
import { Run } from "@warden/protocol/schemas/run";
import * as z from "zod";
import { bounded } from "../bounds.ts";
import { defineTool, READS, RunReference } from "../tool.ts";

// Many clients give up on a call after a minute.
const DEFAULT_TIMEOUT = "50s";
const PROGRESS_MS = 5000;

export const waitForRun = defineTool({
  name: "wait_for_run",
  title: "Wait for a run",
  description:
    "Waits until a run is closed or interrupted, or asks a new question that a person must answer, and returns it. " +
    "Use it after dispatch_run, instead of polling. If `timed_out` is true the run goes on, and you can wait again.",
  hints: READS,
  input: RunReference.extend({
    timeout: PositiveDuration.optional().describe(
      `Seconds, or a time such as "10m"; ${DEFAULT_TIMEOUT} by default.`,
    ),
  }),
  output: Run.extend({ timed_out: z.boolean().describe("The wait ran out, not the run.") }),
  async run({ id, timeout = DEFAULT_TIMEOUT }, { client, signal, reportProgress }) {
    const timeoutMs = Math.min(PositiveDuration.parse(timeout), LIMITS.mcpWaitMs);
    const first = await findRun(client, id);
    const run = isSettled(first.state)
      ? first
      : await watch(client, first, timeoutMs, signal, reportProgress);
    return { ...bounded(run), timed_out: !isSettled(run.state) && !asksAnew(run, first) };
  },
});

async function watch(
  client: Client,
  first: Run,
  timeoutMs: number,
  cancelled: AbortSignal,
  reportProgress: (message: string) => void,
): Promise<Run> {
  const enough = new AbortController();
  const stop = (): void => enough.abort();
  const startedAt = Date.now();
  let latest = first;
  const report = (): void =>
    reportProgress(`run ${first.id} is ${statusOf(latest)}, after ${formatDuration(Date.now() - startedAt)}`);
  function onRun(run: Run): void {
    latest = run;
    report();
    if (asksAnew(run, first)) stop();
  }

  cancelled.throwIfAborted();
  cancelled.addEventListener("abort", stop);
  const [deadline, pulse] = [setTimeout(stop, timeoutMs), setInterval(report, PROGRESS_MS)];
  try {
    await waitForRuns(client, [first.id], { signal: enough.signal, onRun });
    return latest;
  } catch (error) {
    if (!enough.signal.aborted) throw error;
    // Asked afresh: the last word may be from before the daemon went away.
    return await client.call("getRun", { id: first.id, signal: cancelled });
  } finally {
    clearTimeout(deadline);
    clearInterval(pulse);
  }
}

function asksAnew({ question }: Run, before: Run): boolean {
  return question !== null && question.id !== before.question?.id;
}
