import { randomUUID } from "node:crypto";
import { abridge, badInput, plainLine } from "@warden/base";
import { createTrust, type Forge, isMissing, isTrustedText, type Trust } from "@warden/forges";
import { issueHeading } from "../../changes/messages.ts";
import { forgeOf } from "../../changes/publish/pull-request.ts";
import { requireDestination } from "../../changes/remotes.ts";
import type { Repositories } from "../../repos/workspaces/repositories.ts";
import type { Checkout } from "../planning/plan-checkout.ts";
import type { Planner } from "../planning/planner.ts";
import { ISSUE_LIMITS, issuePrompt } from "./prompt.ts";
import { type IssueTask, readIssueTask } from "./task.ts";

/** Has a planner understand `issue`. It reads each issue from its forge, unless it is given the one that was `read`. */
export function withIssues(plan: Planner, repositories: Repositories, read?: IssueTask): Planner {
  return async (asked, settled) => {
    const { issue: number } = asked;
    if (number === undefined) return plan(asked, settled);
    if (asked.command)
      throw badInput("--issue is for agents, and this is a command", "leave out --issue or the command");
    const pr = asked.pr ?? asked.push !== false;
    const planned = await plan(
      { ...asked, prompt: issueHeading(number), pr, watch: asked.watch ?? pr },
      settled,
    );

    // The planner has refused a run with no workspace.
    const { repo, delivery, base } = planned.place.checkout as Checkout;
    const { project, env, umask } = planned;
    const warnings = [...planned.place.warnings];
    let task = read;
    if (!task) {
      const use = { ...delivery, repo, project: project?.name ?? null, env, umask };
      const forge = await forgeOf(
        repositories,
        use,
        await requireDestination(repositories, use, base.branch),
      );
      task = await readNow(forge, createTrust(forge, project?.trusted_bots ?? []), number, warnings);
    }
    const { key, label, seenThrough, url } = task;
    return {
      ...planned,
      work: { ...planned.work, prompt: issuePrompt(task, asked.prompt) },
      place: { ...planned.place, warnings },
      issue: {
        shown: { number, url, title: abridge(plainLine(task.title), ISSUE_LIMITS.title) },
        origin: { key, label, seenThrough, mark: randomUUID() },
      },
    };
  };
}

/** Whoever names an issue vouches for it as it stands, as a label would. */
async function readNow(forge: Forge, trust: Trust, number: number, warnings: string[]): Promise<IssueTask> {
  const issue = await forge.issue(number).catch((error: unknown) => {
    if (!isMissing(error)) throw error;
    throw badInput(
      `the forge shows no issue #${number}`,
      "check the number, and that the token may read issues",
    );
  });
  if (issue.isPullRequest)
    throw badInput(`#${number} is a pull request, and not an issue`, "give the number of an issue");
  if (!issue.isOpen) throw badInput(`issue #${number} is closed`, `reopen it first, at ${issue.url}`);
  const events = await forge.issueEvents(number);
  const present = await forge.issueBody(number);
  if (!(await isTrustedText(present, trust)))
    warnings.push(
      `someone without write access may have written issue #${number}; its agent has it as it stands now`,
    );
  return readIssueTask(forge, trust, {
    issue,
    events,
    text: { title: issue.title, body: present.body },
    label: null,
  });
}
