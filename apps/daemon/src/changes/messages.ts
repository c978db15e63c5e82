import { abridge, plainLine, plainText } from "@warden/base";
import { taskOf, usd } from "@warden/presentation";
import type { RunRecord } from "../runs/record.ts";

const SUBJECT_LENGTH = 72;
const BODY_LENGTH = 4000;

export function subjectOf(record: RunRecord): string {
  const firstLine = taskOf(record).trim().split("\n", 1)[0] ?? "";
  return abridge(plainLine(record.name ?? firstLine), SUBJECT_LENGTH) || `Run ${record.id}`;
}

export function commitMessage(record: RunRecord): string {
  const [subject, task] = [subjectOf(record), taskOf(record).trim()];
  const body = subject === task ? [] : [abridge(task, BODY_LENGTH)];
  return [subject, ...body, `Warden-Run: ${record.id}`].join("\n\n");
}

/** The run's section of a pull request. */
export function pullRequestText(record: RunRecord): string {
  const { id, agent, model, summary, cost_usd, command, continued_from, state } = record;
  const cost = cost_usd === null ? (command ? "none" : "unknown") : usd(cost_usd);
  const isUnfinished =
    record.ended_at !== null && state !== "succeeded" && record.reason !== "delivery_failed";
  return [
    continued_from === null ? "### Task" : "### Follow-up",
    fenced(taskOf(record).trim()),
    "### Summary",
    summary
      ? fenced(summary)
      : command
        ? `The command exited with code ${record.exit_code}.`
        : "The agent left none.",
    ...(isUnfinished
      ? [`**The run did not succeed (${record.reason}), so its work may be unfinished.**`]
      : []),
    `Cost: ${cost} · warden run \`${id}\` · ${plainLine([agent, model].filter(Boolean).join(", "))}`,
  ].join("\n\n");
}

/** As Markdown it could mention people, close issues and load images. */
function fenced(text: string): string {
  const shown = abridge(plainText(text), BODY_LENGTH);
  const longestRun = Math.max(2, ...(shown.match(/`+/g) ?? []).map((run) => run.length));
  const fence = "`".repeat(longestRun + 1);
  return `${fence}text\n${shown}\n${fence}`;
}
