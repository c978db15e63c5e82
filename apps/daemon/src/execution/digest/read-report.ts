import { isWardenError } from "@warden/base";
import { taskOf } from "@warden/presentation";
import { isClosed, type RunEvent } from "@warden/protocol";
import type { RunReader } from "../../runs/output/run-reader.ts";
import type { RunRecord } from "../../runs/record.ts";

/** What one run was asked, and what came of it. */
export interface Report {
  /** Null for a command. */
  agent: string | null;
  request: string;
  /** What it was sent while it worked. */
  messages: string[];
  said: string | null;
  /** As in "failed (timed_out)". */
  ending: string;
  detail: string | null;
  /** Set if its check did not pass in the end. */
  failedCheck: { command: string; output: string } | null;
}

const MESSAGES_KEPT = 5;
const TEXTS_KEPT = 3;

export async function readReport(reader: RunReader, run: RunRecord): Promise<Report> {
  const { command, agent, summary, state, reason, detail, check, internal } = run;
  const messages: string[] = [];
  const texts: string[] = [];
  let output = "";
  for await (const event of eventsOf(reader, run)) {
    if (event.type === "check") output = event.data.output;
    else if (event.type === "text" && !event.data.subagent) keep(texts, event.data.text, TEXTS_KEPT);
    else if (event.type === "message" || (event.type === "prompt" && event.data.text !== run.prompt))
      keep(messages, event.data.text, MESSAGES_KEPT);
  }
  // A run that is still open is told of its own start, under the agent that had it before a fallback.
  const before = isClosed(state) ? undefined : internal.takenOver?.from.agent;
  const ending = reason === null ? state : `${state} (${reason})`;
  return {
    agent: command === null ? (before ?? agent) : null,
    // Such a prompt is mostly logs, of failures that are past.
    request: internal.feedback ? `Deal with ${internal.feedback.about}` : taskOf(run),
    messages,
    // An agent that was stopped has written no summary.
    said: summary ?? (texts.join("\n\n") || null),
    ending: before ? "it reached its usage limit before it had finished" : ending,
    detail: before ? null : detail,
    failedCheck: check && check.status !== "passed" ? { command: check.command, output } : null,
  };
}

/** The record tells most of it, so events that are missing or damaged do not keep the next agent from starting. */
async function* eventsOf(reader: RunReader, run: RunRecord): AsyncGenerator<RunEvent> {
  try {
    yield* await reader.events(run, 0, false, new AbortController().signal);
  } catch (error) {
    if (!isWardenError(error)) throw error;
  }
}

function keep(latest: string[], text: string, count: number): void {
  if (latest.push(text) > count) latest.shift();
}
