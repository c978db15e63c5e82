import { badInput, WardenError } from "@warden/base";
import { withLock } from "@warden/git";
import type { ContinueBody, RunSpec } from "@warden/protocol";
import type { Projects } from "../../repos/projects/projects.ts";
import { hasBranch, requireFreeBranch, requireSaved } from "../../repos/workspaces/git-run.ts";
import { requireAllowed } from "../../runs/allowed.ts";
import type { Fleet } from "../../runs/fleet.ts";
import { runLabel } from "../../runs/lookup.ts";
import type { RunRecord } from "../../runs/record.ts";
import { type DerivedOptions, followUpSpec } from "./follow-up-spec.ts";

/** What a run made by `continue` or `retry` takes from earlier runs. */
export interface FollowUp {
  /** The run that was named. */
  earlier: RunRecord;
  /** The run whose branch and conversation it goes on with. */
  continues: RunRecord | null;
  retries: RunRecord | null;
  warnings: string[];
}

type Changes = Omit<ContinueBody, "caller">;
type Dispatch<Result> = (spec: RunSpec, followUp: FollowUp) => Promise<Result>;

interface FollowUpParts {
  fleet: Fleet;
  projects: Projects;
}

export async function continueRun<Result>(
  parts: FollowUpParts,
  earlier: RunRecord,
  changes: Changes,
  dispatch: Dispatch<Result>,
): Promise<Result> {
  requireAllowed("continue", earlier);
  const { id, command, session_id } = earlier;
  if (command && changes.prompt !== undefined) {
    throw badInput(
      `${runLabel(earlier)} ran a command, so it has no conversation`,
      `follow it with another: \`warden continue ${id} -- COMMAND\``,
    );
  }
  if (!command && changes.prompt !== undefined && session_id === null) {
    throw new WardenError(
      "conflict",
      `${runLabel(earlier)} ended before its conversation began`,
      `repeat it with \`warden retry ${id}\``,
    );
  }
  return dispatchFollowUp(parts, { earlier, continues: earlier, retries: null }, changes, dispatch);
}

export async function retryRun<Result>(
  parts: FollowUpParts,
  earlier: RunRecord,
  changes: Changes,
  dispatch: Dispatch<Result>,
): Promise<Result> {
  requireAllowed("retry", earlier);
  const task = earlier.command ? { command: earlier.command } : { prompt: earlier.prompt ?? "" };
  // A follow-up's task means nothing away from what it follows up.
  const continues = earlier.continued_from === null ? null : await parts.fleet.find(earlier.continued_from);
  return dispatchFollowUp(parts, { earlier, continues, retries: earlier }, { ...changes, ...task }, dispatch);
}

function dispatchFollowUp<Result>(
  parts: FollowUpParts,
  followUp: Omit<FollowUp, "warnings">,
  changes: Changes,
  dispatch: Dispatch<Result>,
): Promise<Result> {
  const { earlier, continues } = followUp;
  const missing = earlier.internal.asked.envNames.filter((name) => changes.env?.[name] === undefined);
  const warnings =
    missing.length === 0
      ? []
      : [`values given with --env are not kept; give ${missing.join(", ")} again if the run needs it`];

  // In turn with the branch's other follow-ups, deliveries and pruning, so that no two open runs share it.
  return withLock(earlier.git?.branch ?? earlier.id, () => {
    if (continues && hasBranch(earlier)) {
      requireFreeBranch(parts.fleet, earlier.git);
      requireSaved(earlier);
    }
    return dispatch(specOf(parts, followUp, changes), { ...followUp, warnings });
  });
}

function specOf(
  { fleet, projects }: FollowUpParts,
  { earlier, continues }: Omit<FollowUp, "warnings">,
  changes: Changes,
): RunSpec {
  const { name, git, project, cwd, agent, runtime, image, internal } = earlier;
  const { push, pr } = internal.asked.options;
  // A command may follow an agent on its branch.
  const sameKind = (changes.command === undefined) === (earlier.command === null);
  const wasPushed = continues !== null && git?.pushed;
  const hasPullRequest = continues !== null && git?.pr_url;
  const derived: DerivedOptions = {
    // These come from the record, so that a change to the settings cannot take the follow-up out of its sandbox.
    runtime,
    image: image ?? undefined,
    agent: sameKind ? agent : undefined,
    repo: git?.repo,
    project: git ? projects.get(project)?.name : undefined,
    cwd: git ? undefined : cwd,
    // The follow-up takes the name, so that the next `continue NAME` finds the newest run.
    name: name === null || fleet.all().some((open) => open.name === name) ? undefined : name,
    push: changes.pr || wasPushed ? true : push,
    pr: changes.push === false ? false : hasPullRequest ? true : pr,
  };
  return followUpSpec(internal.asked.options, derived, changes, sameKind);
}
