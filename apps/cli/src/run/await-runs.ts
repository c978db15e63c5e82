import { countOf, formatDuration, MAX_TIMER_MS, plainLine, WardenError } from "@warden/base";
import { type Client, LandingWaiter, readLogs, waitForRuns } from "@warden/client";
import { caveatOf, describeQuestion, hasEndedTurn, labelOf, statusOf } from "@warden/presentation";
import type { Change, Landing } from "@warden/protocol";
import { isClosed, isSettled, type Run } from "@warden/protocol";
import { hinted, hintedQuestion } from "../terminal/hints.ts";
import { note, writeTo } from "../terminal/print.ts";
import { Progress } from "../terminal/progress.ts";
import { paint } from "../terminal/style.ts";
import { describeResult, resultOfChange, resultOfRun, resultTable, tally } from "../views/landing.ts";
import { describeEndOfTurn, describeOutcome } from "../views/outcome.ts";

export interface AwaitOptions {
  /** Where to copy the runs' output to, one run after another. */
  followTo?: NodeJS.WriteStream;
  timeoutMs?: number;
  /** An interactive agent that has ended its turn is waited for no longer, and counts as a success. */
  untilIdle?: boolean;
  /** The warnings that have been shown already. */
  told?: string[];
}

const FIRST_LOOK_MS = 5000;
const LOOK_AGAIN_MS = 10;
const INTERRUPTED = 130;

/** Waits as a person would want: with progress, questions and outcomes on stderr. Sets the exit code. */
export async function awaitRuns(
  client: Client,
  ids: string[] | "open",
  options: AwaitOptions,
): Promise<Run[]> {
  const { followTo, timeoutMs, untilIdle } = options;
  const latest = new Map<string, Run>();
  let isConnected = true;
  const landed = new Map<string, Change>();
  let queue: Landing[] = [];
  const describe = (): string =>
    isConnected ? describeWait([...latest.values()], landed, queue) : "waiting for the daemon to return";
  const progress = new Progress(describe);
  const say = (text: string): void => {
    progress.clear();
    note(text);
  };

  function onRun(run: Run): void {
    const before = latest.get(run.id);
    latest.set(run.id, run);
    if (isToLand(run)) landings.add(run.change_id);
    // Output has the terminal to itself once there can be any.
    if (followTo && run.started_at !== null) progress.stop();
    if (run.state === "starting" && run.detail !== null && run.detail !== before?.detail)
      say(`${labelOf(run)}: ${plainLine(run.detail)}`);
    if (!untilIdle && !before && hasEndedTurn(run))
      say(hinted(`${labelOf(run)} waits for you, and stays open until \`warden finish ${run.id}\``));
    if (run.question && run.question.id !== before?.question?.id) {
      say(
        `${paint("yellow", `${labelOf(run)} asks:`, process.stderr)} ${hintedQuestion(describeQuestion(run, run.question))}`,
      );
    }
  }

  function onInterrupt(): void {
    say(hinted("\nno longer waiting; the work goes on, and `warden ls` shows it"));
    process.exit(INTERRUPTED);
  }

  const firstLookBy = Date.now() + FIRST_LOOK_MS;
  const leaving = new AbortController();
  let timer = timeoutMs === undefined ? undefined : setTimeout(giveUp, Math.min(timeoutMs, MAX_TIMER_MS));
  // However short the time, a run that is over already must not be said to have outlasted it.
  function giveUp(): void {
    const hasLooked = ids === "open" ? latest.size > 0 : ids.every((id) => latest.has(id));
    if (hasLooked || Date.now() > firstLookBy) leaving.abort();
    else timer = setTimeout(giveUp, LOOK_AGAIN_MS);
  }
  const follow = {
    signal: leaving.signal,
    onConnection(now: boolean): void {
      isConnected = now;
    },
  };
  const landings = new LandingWaiter(client, {
    signal: leaving.signal,
    onQueue(now) {
      queue = now;
    },
    onEnded(change) {
      landed.set(change.id, change);
      if (latest.size > 1) say(describeResult(resultOfChange(change), process.stderr));
    },
  });
  async function copyOutput(): Promise<void> {
    if (!followTo || ids === "open") return;
    for (const id of ids) {
      for await (const chunk of readLogs(client, id, { ...follow, follow: true })) {
        progress.stop();
        await writeTo(followTo, chunk);
      }
    }
  }

  process.on("SIGINT", onInterrupt);
  try {
    const isEnough = untilIdle ? hasEndedTurn : undefined;
    const [runs] = await Promise.all([
      waitForRuns(client, ids, { ...follow, onRun, isEnough }),
      copyOutput(),
    ]);
    for (const run of runs) if (isToLand(run)) landings.add(run.change_id);
    await landings.done();
    progress.stop();
    for (const run of runs.filter(hasEndedTurn)) note(describeEndOfTurn(run));
    await report(
      runs.filter((run) => !hasEndedTurn(run)),
      landed,
      options.told,
    );
    return runs;
  } catch (error) {
    if (!leaving.signal.aborted) throw error;
    const what = `gave up after ${formatDuration(timeoutMs ?? 0)}, ${describe()}`;
    throw new WardenError(
      "wait_timeout",
      what,
      "the work goes on; wait again, or stop it with `warden cancel`",
    );
  } finally {
    process.off("SIGINT", onInterrupt);
    clearTimeout(timer);
    leaving.abort();
    progress.stop();
  }
}

function isToLand(run: Run): run is Run & { change_id: string } {
  return run.land && run.state === "succeeded" && run.change_id !== null;
}

function describeWait(runs: Run[], landed: Map<string, Change>, queue: Landing[]): string {
  const [only] = runs;
  if (!only) return "waiting for the daemon";
  const isLanding = (run: Run): boolean => isToLand(run) && !landed.has(run.change_id);
  if (runs.length === 1)
    return `waiting for ${labelOf(only)}: ${(isLanding(only) && queue[0]?.detail) || statusOf(only)}`;
  const left = runs.filter((run) => !isSettled(run.state) || isLanding(run));
  const words = left.map((run) => (isLanding(run) ? "landing" : wordOf(run)));
  return `waiting for ${left.length} of ${runs.length} runs: ${tally(words)}`;
}

const MAX_OUTCOMES_SHOWN = 20;

async function report(runs: Run[], landed: Map<string, Change>, told: string[] | undefined): Promise<void> {
  const results = runs.map((run) => {
    const change = isToLand(run) && landed.get(run.change_id);
    return change ? resultOfChange(change) : resultOfRun(run);
  });
  if (results.some(({ isGood }) => !isGood)) process.exitCode = 1;
  if (runs.length > 1 && runs.some(({ land }) => land)) return note(`\n${await resultTable(results)}`);

  const unsuccessful = runs.filter(({ state }) => state !== "succeeded");
  const shown = runs.length > MAX_OUTCOMES_SHOWN ? unsuccessful.slice(0, MAX_OUTCOMES_SHOWN) : runs;
  for (const run of shown) note(describeOutcome(run, process.stderr, told));
  for (const change of landed.values()) note(describeResult(resultOfChange(change), process.stderr));
  if (runs.length > 1) note(`${countOf(runs.length, "run")}: ${tally(runs.map(wordOf))}`);
}

function wordOf(run: Run): string {
  if (!isClosed(run.state)) return statusOf(run);
  return caveatOf(run) === null ? run.state : "succeeded with something denied or failed";
}
