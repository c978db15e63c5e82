import { abridge, fenced, plainLine, plainText } from "@warden/base";
import type { FileChange } from "@warden/git";
import { describeCheck, taskOf, usd } from "@warden/presentation";
import type { Redactor } from "@warden/secrets";
import type { GitRun } from "../repos/workspaces/git-run.ts";
import type { ChangeRecord } from "./record.ts";
import { isUnfinished } from "./state.ts";
import { asTitle, suggestTitle } from "./titles.ts";

const BODY_LENGTH = 4000;
const TRAILER = "Warden-Run";

/** Until a change has saved work, its task is all there is to go by. */
export function titleOf(change: Pick<ChangeRecord, "title">, runs: GitRun[]): string {
  const [first] = runs;
  if (change.title !== null || !first) return change.title ?? "";
  const { prompt, summary, internal } = first;
  const suggested = suggestTitle({ subjects: [], summary, prompt, files: [] });
  return asTitle(internal.asked.options.title ?? suggested ?? taskOf(first));
}

/** The run's own words with no secret in them. They are redacted before they are cut, which could leave a part of one. */
export function redacted(run: GitRun, redactor: Redactor): GitRun {
  const { prompt, command, summary, check, internal } = run;
  return {
    ...run,
    check: check && { ...check, command: redactor.text(check.command) },
    ...redactor.data({ prompt, command, summary }),
    internal: { ...internal, asked: redactor.data(internal.asked) },
  };
}

/** For the commit of what a run left uncommitted. */
export function commitMessage(run: GitRun, files: FileChange[]): string {
  const { summary, prompt, internal } = run;
  // That prompt is warden's own, and holds a check's output.
  if (run.trigger === "landing")
    return messageOf("Make the change fit its target", [{ ...run, prompt: "Mend it for landing" }]);
  const suggested = suggestTitle({ subjects: [], summary, prompt, files });
  return messageOf(asTitle(internal.asked.options.title ?? suggested ?? `Save the work of run ${run.id}`), [
    run,
  ]);
}

/** For the commit that takes a change into its target. */
export function messagesFor(
  change: ChangeRecord,
  runs: GitRun[],
  redactor: Redactor,
): { merge: string; squash: string } {
  const told = runs.filter(({ trigger }) => trigger !== "landing").map((run) => redacted(run, redactor));
  const title = redactor.text(titleOf(change, told));
  return { merge: `Merge ${change.branch}\n\n${title}`, squash: messageOf(title, told) };
}

function messageOf(title: string, runs: GitRun[]): string {
  const paragraphs = runs.flatMap((run) => [
    ...(run.summary ? [run.summary.trim()] : []),
    `${run.command ? "Command" : "Task"}: ${taskOf(run).trim()}`,
  ]);
  const trailers = runs.map(({ id }) => `${TRAILER}: ${id}`).join("\n");
  return [title, abridge(plainText(paragraphs.join("\n\n")), BODY_LENGTH), trailers].join("\n\n");
}

export function isWardens(message: string): boolean {
  return message.includes(`\n${TRAILER}: `);
}

/** The run's section of a pull request. */
export function pullRequestText(run: GitRun, isFirst: boolean): string {
  const { id, agent, model, summary, cost_usd, command, check } = run;
  const cost = cost_usd === null ? (command ? "none" : "unknown") : usd(cost_usd);
  const outcome = command ? `The command exited with code ${run.exit_code}.` : "The agent left no summary.";
  return [
    isFirst ? "### Summary" : "### Follow-up",
    summary ? quoted(summary) : outcome,
    ...(isUnfinished(run)
      ? [`**The run did not succeed (${run.reason}), so its work may be unfinished.**`]
      : []),
    `**${command ? "Command" : "Task"}**`,
    asCode(taskOf(run).trim()),
    ...(check ? [`**Check: ${describeCheck(check)}**`, asCode(check.command)] : []),
    `Cost: ${cost} · warden run \`${id}\` · ${plainLine([agent, model].filter(Boolean).join(", "))}`,
  ].join("\n\n");
}

/**
 * Keeps an agent's Markdown. A character of no width stops it from mentioning people, closing issues, loading images or
 * holding HTML, and the quote ends any block that it leaves open.
 */
function quoted(text: string): string {
  return abridge(plainText(text.trim()), BODY_LENGTH)
    .replace(
      /@(?=\w)|#(?=\d)|\bGH(?=-\d)|!(?=\[)|<(?=[\w/!?])|&(?=#|\w+;)|\/(?=(issues|pulls?)\/\d)/gi,
      "$&\u200b",
    )
    .replace(/^/gm, "> ");
}

function asCode(text: string): string {
  return fenced(abridge(plainText(text), BODY_LENGTH));
}
