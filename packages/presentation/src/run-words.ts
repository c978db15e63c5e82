import { abridge, countOf, formatDuration, plainLine, shellWord } from "@warden/base";
import { NETWORK_TOOL, NO_TOOL_WORKED, type Run, type RunState } from "@warden/protocol";
import { CHANGE_GLYPHS, CHANGE_STYLES } from "./change-words.ts";

/** Tones have a terminal's names for colours. The cockpit maps them to its own. */
export type Tone = "dim" | "red" | "green" | "yellow" | "cyan";

const GLYPHS: Record<RunState, string> = {
  queued: "○",
  starting: "◔",
  running: "●",
  finishing: "◕",
  interrupted: "!",
  succeeded: "✓",
  failed: "✗",
  cancelled: "⊘",
};

/** The state, with its most useful detail, such as `queued (budget)` or `failed (exit 1)`. */
export function statusOf(run: Run): string {
  if (run.state === "queued" && run.waiting_for) return `queued (${run.waiting_for})`;
  if (run.state === "running" && run.activity === "needs_input") return "needs_input";
  if (run.state === "running" && run.activity !== "working") return `running (${run.activity})`;
  if (run.state === "failed")
    return `failed (${run.reason === "exit_code" ? `exit ${run.exit_code}` : run.reason})`;
  if (holdUpOf(run)) return `succeeded (${holdUpOf(run)})`;
  if (run.state === "succeeded" && run.denials.length > 0) return `succeeded (${run.denials.length} denied)`;
  return caveatOf(run) === null ? run.state : "succeeded (no tool worked)";
}

/** What keeps the work of a run that succeeded from where it was to go. */
export function holdUpOf({ state, landing, git }: Run): "landing" | "blocked" | null {
  if (state !== "succeeded") return null;
  if (landing === "queued") return "landing";
  return landing === "blocked" || git?.error ? "blocked" : null;
}

/** Empty if there are none. */
export function countDenials(denials: Run["denials"]): string {
  const hosts = denials.filter(({ tool }) => tool === NETWORK_TOOL).length;
  const calls = denials.length - hosts;
  const parts = [
    hosts > 0 && `${countOf(hosts, "host")} refused`,
    calls > 0 && `${countOf(calls, "tool call")} denied`,
  ];
  return parts.filter(Boolean).join(", ");
}

/** Why an agent that succeeded may not have done its task. Null if nothing points to that. */
export function caveatOf({
  state,
  denials,
  warnings,
}: Pick<Run, "state" | "denials" | "warnings">): string | null {
  if (state !== "succeeded") return null;
  const denied = countDenials(denials);
  if (!warnings.includes(NO_TOOL_WORKED)) return denied || null;
  return denied ? `${denied}, and none worked` : NO_TOOL_WORKED;
}

export function glyphOf(run: Run): string {
  const { state, activity } = run;
  const holdUp = holdUpOf(run);
  if (holdUp) return CHANGE_GLYPHS[holdUp];
  if (state !== "running" || activity === "working") return GLYPHS[state];
  return activity === "needs_input" ? "?" : "◐";
}

export function styleOf(run: Run): Tone {
  if (needsOperator(run) || run.activity === "unknown" || run.activity === "rate_limited") return "yellow";
  const holdUp = holdUpOf(run);
  if (holdUp) return CHANGE_STYLES[holdUp];
  if (run.state === "succeeded") return caveatOf(run) === null ? "green" : "yellow";
  if (run.state === "failed") return "red";
  return run.state === "queued" || run.state === "cancelled" ? "dim" : "cyan";
}

export function needsOperator(run: Run): boolean {
  return run.activity === "needs_input" || run.state === "interrupted" || hasEndedTurn(run);
}

/** Only an interactive agent waits for a person. A headless one that is idle waits for its own background work. */
export function hasEndedTurn({
  state,
  activity,
  interactive,
}: Pick<Run, "state" | "activity" | "interactive">): boolean {
  return state === "running" && activity === "idle" && interactive;
}

/**
 * Sorts the runs that need the operator first, then those at work, then the queued ones, with the newest first in each
 * group.
 */
export function byUrgency(a: Run, b: Run): number {
  const rank = (run: Run): number => (needsOperator(run) ? 0 : run.state === "queued" ? 2 : 1);
  return rank(a) - rank(b) || Number(a.created_at < b.created_at) - Number(a.created_at > b.created_at);
}

/** Whether it is a check that the landing queue runs. Its branch is thrown away, and is no change to act on. */
export function isTrial({ trigger, command }: Run): boolean {
  return trigger === "landing" && command !== null;
}

export function labelOf({ id, name }: Run): string {
  return name === null ? id : `${id} (${abridge(plainLine(name), 40)})`;
}

export function taskOf({ prompt, command }: Pick<Run, "prompt" | "command">): string {
  return prompt ?? (command ?? []).map(shellWord).join(" ");
}

export function usd(amount: number): string {
  return `$${amount.toFixed(amount < 1 ? 4 : 2)}`;
}

/** How long it ran, or has run so far. Null if it never started. */
export function runTimeOf(run: Run, now = Date.now()): string | null {
  const ms = runMsOf(run, now);
  return ms === null ? null : formatDuration(ms);
}

export function runMsOf(
  {
    started_at,
    ended_at,
    state,
    state_since,
  }: Pick<Run, "started_at" | "ended_at" | "state" | "state_since">,
  now = Date.now(),
): number | null {
  if (started_at === null) return null;
  const end = ended_at ?? (state === "interrupted" ? state_since : null);
  return (end === null ? now : Date.parse(end)) - Date.parse(started_at);
}

/** How long an open run has been as `statusOf` says. */
export function timeInState({ ended_at, activity_since, state_since }: Run): string | null {
  if (ended_at !== null) return null;
  return formatDuration(Math.max(1000, Date.now() - Date.parse(activity_since ?? state_since)));
}

/** A queued run may be waiting for another try, and not for a reset that is known. */
export function limitOf({ resets_at, state }: Run): string | null {
  return resets_at && `${state === "queued" ? "goes on" : "resets"} in ${timeUntil(resets_at)}`;
}

export function timeUntil(time: string): string {
  return formatDuration(Math.max(1000, Date.parse(time) - Date.now()));
}

export function ago(time: string): string {
  const ms = Date.now() - Date.parse(time);
  return ms < 1000 ? "now" : `${/^\d+[a-z]/.exec(formatDuration(ms))} ago`;
}
