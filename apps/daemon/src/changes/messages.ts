import { abridge, fenced, plainLine, plainText } from "@warden/base";
import type { FileChange } from "@warden/git";
import { describeCheck, taskOf, usd } from "@warden/presentation";
import type { RunState } from "@warden/protocol";
import type { Redactor } from "@warden/secrets";
import type { GitRun } from "../repos/workspaces/git-run.ts";
import { isAutomatic } from "../runs/derived.ts";
import type { ChangeRecord } from "./record.ts";
import { isUnfinished } from "./state.ts";
import { asTitle, suggestTitle, taskWordsOf } from "./titles.ts";

const BODY_LENGTH = 4000;
const TRAILER = "Warden-Run";

/** Until a change has saved work, its task is all there is to go by. */
export function titleOf(change: Pick<ChangeRecord, "title">, runs: GitRun[]): string {
  const [first] = runs;
  if (change.title !== null || !first) return change.title ?? "";
  const { summary, internal } = first;
  const suggested = suggestTitle({ subjects: [], summary, prompt: taskWordsOf(first), files: [] });
  return asTitle(internal.asked.options.title ?? suggested ?? taskOf(first));
}

/** The run's own words with no secret in them. They are redacted before they are cut, which could leave a part of one. */
export function redacted(run: GitRun, redactor: Redactor): GitRun {
  const { command, summary, check, internal } = run;
  // Such a prompt holds logs and other people's words, which do not belong in a commit or a pull request.
  const prompt = internal.feedback ? `Deal with ${internal.feedback.about}` : run.prompt;
  return {
    ...run,
    check: check && { ...check, command: redactor.text(check.command) },
    ...redactor.data({ prompt, command, summary }),
    ...(run.issue && { issue: redactor.data(run.issue) }),
    internal: { ...internal, asked: redactor.data(internal.asked) },
  };
}

/** For the commit of what a run left uncommitted. */
export function commitMessage(run: GitRun, files: FileChange[]): string {
  const { summary, internal } = run;
  // That prompt is warden's own, and holds a check's output.
  if (run.trigger === "landing")
    return messageOf("Make the change fit its target", [{ ...run, prompt: "Mend it for landing" }]);
  const suggested = suggestTitle({ subjects: [], summary, prompt: taskWordsOf(run), files });
  return messageOf(asTitle(internal.asked.options.title ?? suggested ?? `Save the work of run ${run.id}`), [
    run,
  ]);
}

/** For the commit of what a person left uncommitted in a workspace of the run's change. */
export function visitMessage(run: GitRun, files: FileChange[]): string {
  const title = suggestTitle({ subjects: [], summary: null, prompt: null, files });
  return `${asTitle(title ?? "Save changes made by hand")}\n\nMade by hand in a workspace.\n\n${TRAILER}: ${run.id}`;
}

/** For the commit that takes a change into its target. */
export function messagesFor(
  change: ChangeRecord,
  runs: GitRun[],
  redactor: Redactor,
): { merge: string; squash: string } {
  const told = runs.filter((run) => !isAutomatic(run)).map((run) => redacted(run, redactor));
  const title = redactor.text(titleOf(change, told));
  return { merge: `Merge ${change.branch}\n\n${title}`, squash: messageOf(title, told) };
}

function messageOf(title: string, runs: GitRun[]): string {
  const paragraphs = runs.flatMap((run) => [
    ...(run.summary ? [run.summary.trim()] : []),
    `${run.command ? "Command" : "Task"}: ${publicTask(run)}`,
  ]);
  const trailers = runs.map(({ id }) => `${TRAILER}: ${id}`).join("\n");
  return [title, abridge(plainText(paragraphs.join("\n\n")), BODY_LENGTH), trailers].join("\n\n");
}

export function isWardens(message: string): boolean {
  return message.includes(`\n${TRAILER}: `);
}

/** The run's section of a pull request. */
export function pullRequestText(run: GitRun, isFirst: boolean): string {
  const { summary, command, check, issue } = run;
  const outcome = command ? `The command exited with code ${run.exit_code}.` : "The agent left no summary.";
  return [
    ...(isFirst && issue ? [`Closes #${issue.number}`] : []),
    isFirst ? "### Summary" : "### Follow-up",
    summary ? quoted(summary) : outcome,
    ...(isUnfinished(run)
      ? [`**The run did not succeed (${run.reason}), so its work may be unfinished.**`]
      : []),
    `**${command ? "Command" : "Task"}**`,
    asCode(publicTask(run)),
    ...(check ? [`**Check: ${describeCheck(check)}**`, asCode(check.command)] : []),
    footerOf(run),
  ].join("\n\n");
}

/** For the issue of a closed run. Its `detail` is left out, since that may name this machine's files. */
export function outcomeText(run: GitRun, withdrawn: string | undefined): string {
  const { id, reason, git, summary } = run;
  // The run keeps its state when a later delivery succeeds.
  const isMadeGood = reason === "delivery_failed" && git.error === null && run.internal.issue?.redeliveries;
  const state = isMadeGood ? "succeeded" : run.state;
  if (git.pr_url !== null)
    return [`warden opened a pull request for this: ${git.pr_url}`, footerOf(run)].join("\n\n");
  const outcomes: Partial<Record<RunState, string>> = {
    succeeded: git.commits === 0 ? "made no change" : `is done${withdrawn ? `, but ${withdrawn}` : ""}`,
    cancelled: withdrawn ? `was cancelled, since ${withdrawn}` : "was cancelled",
  };
  const where = git.pushed ? `on the branch \`${git.branch}\`` : "where it ran, and is not pushed";
  return [
    `warden's run ${outcomes[state] ?? `failed (\`${reason}\`)`}, and there is no pull request.`,
    ...(summary ? [quoted(summary)] : []),
    `${git.commits > 0 ? `Its work is kept ${where}. ` : ""}\`warden show ${id}\` tells more.`,
    footerOf(run),
  ].join("\n\n");
}

/** Begins the prompt of an issue's run. A forge does not take these words for an order to close the issue. */
export function issueHeading(number: number): string {
  return `Resolve issue #${number}`;
}

/** An issue's text is not repeated, since "fixes #7" in a commit's message would close another issue. */
function publicTask(run: GitRun): string {
  return run.issue && run.continued_from === null ? issueHeading(run.issue.number) : taskOf(run).trim();
}

function footerOf({ id, agent, model, cost_usd, command }: GitRun): string {
  const cost = cost_usd === null ? (command ? "none" : "unknown") : usd(cost_usd);
  return `Cost: ${cost} · warden run \`${id}\` · ${plainLine([agent, model].filter(Boolean).join(", "))}`;
}

/** The comment that tells a pull request what came of one round. */
export function replyText(run: GitRun): string {
  const { id, summary, cost_usd, check, git, reason, internal } = run;
  const about = defused(internal.feedback?.about ?? "nothing");
  const isNew = git.head !== null && git.head !== internal.delivery.earlierHead;
  const outcome = isUnfinished(run)
    ? `**The run did not succeed (${reason ?? run.state}), so nothing was pushed.**`
    : git.error !== null
      ? "**Its work could not be pushed as it was.**"
      : isNew
        ? `Pushed ${git.head}${check ? `, whose check ${describeCheck(check)}` : ""}.`
        : "It made no commit.";
  return [
    run.command ? `It had ${about}, so warden ran a merge.` : `The agent was given ${about}.`,
    ...(summary ? [quoted(summary)] : []),
    outcome,
    `Cost: ${cost_usd === null ? "unknown" : usd(cost_usd)} · warden run \`${id}\``,
  ].join("\n\n");
}

/**
 * Keeps an agent's Markdown. A character of no width stops it from mentioning people, closing issues, loading images or
 * holding HTML, and the quote ends any block that it leaves open.
 */
function quoted(text: string): string {
  return defused(text).replace(/^/gm, "> ");
}

function defused(text: string): string {
  return abridge(plainText(text.trim()), BODY_LENGTH).replace(
    /@(?=\w)|#(?=\d)|\bGH(?=-\d)|!(?=\[)|<(?=[\w/!?])|&(?=#|\w+;)|\/(?=(issues|pulls?)\/\d)/gi,
    "$&\u200b",
  );
}

function asCode(text: string): string {
  return fenced(abridge(plainText(text), BODY_LENGTH));
}
