import { badInput, WardenError } from "@warden/base";
import { withLock } from "@warden/git";
import type { ContinueBody, RunSpec } from "@warden/protocol";
import { openChange, requireIdle } from "../../changes/open-change.ts";
import { findMerge } from "../../changes/prune/find-merge.ts";
import type { ChangeRecord } from "../../changes/record.ts";
import { runsBehind } from "../../changes/runs-behind.ts";
import type { ChangeServices } from "../../changes/services.ts";
import type { Projects } from "../../repos/projects/projects.ts";
import { type GitRun, hasBranch, requireSaved } from "../../repos/workspaces/git-run.ts";
import { requireAllowed } from "../../runs/allowed.ts";
import { takesFollowUp } from "../../runs/conversation.ts";
import { awaitsPlan, isAutomatic } from "../../runs/derived.ts";
import { runLabel } from "../../runs/lookup.ts";
import type { HandedFeedback, RunRecord, RunStore } from "../../runs/record.ts";
import { presentDependencies } from "../dependencies/present.ts";
import { type DerivedOptions, followUpSpec } from "./follow-up-spec.ts";
import { forAnotherAgent } from "./for-another-agent.ts";

/** What a run made by `continue` or `retry` takes from earlier runs. */
export interface FollowUp {
  /** The run whose options it keeps. */
  earlier: RunRecord;
  /** The run that it follows up. A prompt goes on with that one's conversation. */
  continues: RunRecord | null;
  retries: RunRecord | null;
  /** The change that it joins. */
  change: ChangeRecord | null;
  /** Where it begins a new branch: on the target if its change is merged, or on the commit that a trial checks. */
  base: string | null;
  isTrial?: true;
  feedback?: HandedFeedback;
  warnings: string[];
}

type Origin = Pick<FollowUp, "earlier" | "continues" | "retries">;
type Changes = Omit<ContinueBody, "caller" | "from_pr">;
type Dispatch<Result> = (spec: RunSpec, followUp: FollowUp) => Promise<Result>;

export interface FollowUpServices {
  delivery: ChangeServices;
  projects: Projects;
  store: RunStore;
}

export function continueRun<Result>(
  services: FollowUpServices,
  named: RunRecord,
  body: ContinueBody,
  dispatch: Dispatch<Result>,
): Promise<Result> {
  requireAllowed("continue", named);
  const findOrigin = async (): Promise<Origin> => {
    const line = await runsBehind(services.delivery, named);
    const continues =
      body.prompt === undefined ? (line[0] ?? named) : conversationIn(line, named, body.agent);
    // A run that warden started has what was left of a cap, and no wish to land.
    const isModel = (run: RunRecord): boolean =>
      !isAutomatic(run) && (body.prompt === undefined || run.command === null);
    const chosen = body.prompt === undefined ? named : continues;
    return { earlier: isModel(chosen) ? chosen : (line.find(isModel) ?? chosen), continues, retries: null };
  };
  return dispatchFollowUp(services, named, findOrigin, body, dispatch);
}

export async function retryRun<Result>(
  services: FollowUpServices,
  named: RunRecord,
  body: ContinueBody,
  dispatch: Dispatch<Result>,
): Promise<Result> {
  requireAllowed("retry", named);
  // What the landing queue or a watch asked for makes no sense without it, so the run that it was mending is repeated.
  const line = isAutomatic(named) ? await runsBehind(services.delivery, named) : [named];
  const earlier = line.find((run) => !isAutomatic(run));
  if (!earlier) throw badInput(`${runLabel(named)} only checked a change`, "land that change again");
  const task = earlier.command ? { command: earlier.command } : { prompt: earlier.prompt ?? "" };
  // A follow-up's task means nothing away from what it follows up.
  const findFollowed = async (): Promise<RunRecord | null> =>
    earlier.continued_from === null ? null : services.delivery.fleet.find(earlier.continued_from);
  // Another agent takes the work over as it stands, on the same branch.
  const isHandOver = (body.agent ?? earlier.agent) !== earlier.agent && earlier.started_at !== null;
  const findOrigin = async (): Promise<Origin> => ({
    earlier,
    continues: isHandOver ? earlier : await findFollowed(),
    retries: earlier,
  });
  return dispatchFollowUp(services, earlier, findOrigin, { ...body, ...task }, dispatch);
}

/** A run of `command` on a commit, with the sandbox and the set-up that `earlier` had. */
export function trialAfter(
  services: FollowUpServices,
  earlier: RunRecord,
  commit: string,
  changes: Changes,
): { spec: RunSpec; followUp: FollowUp } {
  const followUp = {
    earlier,
    continues: null,
    retries: null,
    change: null,
    base: commit,
    isTrial: true,
    warnings: [],
  } satisfies FollowUp;
  const none = { name: undefined, tags: undefined, tag: undefined, title: undefined, interactive: undefined };
  return {
    spec: { ...specOf(services, followUp, changes), ...none, keep_alive: undefined, max_restarts: undefined },
    followUp,
  };
}

/** The run that a prompt goes on from. `wanted` is the agent that was asked for, which needs no conversation of another's. */
function conversationIn(line: RunRecord[], named: RunRecord, wanted: string | undefined): RunRecord {
  const agents = line.filter(({ command }) => command === null);
  const [agent] = agents;
  if (wanted !== undefined && wanted !== agent?.agent) return agent ?? named;
  // A conversation from before a hand-over knows nothing of the work since.
  const handedOverAt = agents.findIndex((run) => run.agent !== agent?.agent);
  const own = handedOverAt < 0 ? agents : agents.slice(0, handedOverAt);
  // One that never started has only the id of the conversation, and not a sandbox's files of it.
  const found = own.find(({ internal }) => internal.hasConversed) ?? own.find(takesFollowUp);
  if (found) return found;
  if (agent && handedOverAt >= 0) return agent;
  if (agent) {
    throw new WardenError(
      "conflict",
      `${runLabel(agent)} ended before its conversation began`,
      `repeat it with \`warden retry ${agent.id}\``,
    );
  }
  throw badInput(
    `${runLabel(named)} ran a command, so it has no conversation`,
    `follow it with another: \`warden continue ${named.id} -- COMMAND\``,
  );
}

/** In turn with the branch's other follow-ups, deliveries and pruning, so that no two open runs share it. */
function dispatchFollowUp<Result>(
  services: FollowUpServices,
  named: RunRecord,
  findOrigin: () => Promise<Origin>,
  { caller, from_pr: _fromPr, ...changes }: ContinueBody,
  dispatch: Dispatch<Result>,
): Promise<Result> {
  return withLock(named.git?.branch ?? named.id, async () => {
    const origin = await findOrigin();
    const place =
      origin.continues && hasBranch(named) ? await placeOn(services.delivery, named, caller) : NOWHERE;
    const missing = origin.earlier.internal.asked.envNames.filter(
      (name) => changes.env?.[name] === undefined,
    );
    const unkept = `values given with --env are not kept; give ${missing.join(", ")} again if the run needs it`;
    const followUp = {
      ...origin,
      ...place,
      warnings: [...place.warnings, ...(missing.length > 0 ? [unkept] : [])],
    };
    // A run that goes on from another has the work of its dependencies already.
    const after =
      origin.continues || !origin.earlier.after
        ? undefined
        : (await presentDependencies(services.delivery, services.store, origin.earlier)).ids;
    return dispatch(specOf(services, followUp, changes, after), followUp);
  });
}

const NOWHERE = { change: null, base: null, warnings: [] };

async function placeOn(
  services: ChangeServices,
  named: GitRun,
  caller: ContinueBody["caller"],
): Promise<Pick<FollowUp, "change" | "base" | "warnings">> {
  const open = await openChange(services, named, services.repositories.accessOf(caller));
  const { change, runs } = open;
  requireIdle(change, runs);
  runs.forEach(requireSaved);
  // Only what was pushed can have been merged on the remote.
  const merge = change.pushed.commit === null ? open.tip.mergedInto : await findMerge(services, open);
  if (merge === null) return { ...NOWHERE, change };
  const { head, commits, stat } = open.tip;
  await services.changes.update(change.id, ({ closed }) => ({
    closed: { ...closed, state: "merged", head, commits, stat },
  }));
  const warning = `${change.branch} is merged into ${merge.name}, so this goes on from there, on a new branch`;
  return { change: null, base: merge.commit, warnings: [warning] };
}

function specOf(
  { delivery: { fleet }, projects }: FollowUpServices,
  { earlier, continues, retries, change }: FollowUp,
  changes: Changes,
  after?: string[],
): RunSpec {
  const { name, git, project, cwd, runtime, image, network, allow_hosts, internal } = earlier;
  const { push, pr, title } = internal.asked.options;
  // A command may follow an agent on its branch.
  const sameKind = (changes.command === undefined) === (earlier.command === null);
  // A round that warden started may have passed to a fallback since the run whose options are kept.
  const isLatestAgent = !retries && changes.command === undefined && continues?.command === null;
  const agent = changes.agent ?? (isLatestAgent ? continues.agent : earlier.agent);
  const { options } = internal.asked;
  const kept = agent === earlier.agent ? options : forAnotherAgent(options, agent, earlier.max_usd);
  const wasPushed = change?.pushed.commit;
  const hasPullRequest = change?.pr;
  const derived: DerivedOptions = {
    // These come from the record, so that a change to the settings cannot take the follow-up out of its sandbox.
    runtime,
    image: image ?? undefined,
    network,
    allow_hosts,
    agent: sameKind ? agent : undefined,
    // Work whose plan was never approved must not begin by way of a follow-up.
    plan: sameKind && internal.plan && (retries || awaitsPlan(earlier)) ? true : undefined,
    after,
    repo: git?.repo,
    project: git ? projects.get(project)?.name : undefined,
    cwd: git ? undefined : cwd,
    // The follow-up takes the name, so that the next `continue NAME` finds the newest run.
    name: name === null || fleet.all().some((open) => open.name === name) ? undefined : name,
    push: changes.pr || wasPushed ? true : push,
    pr: changes.push === false ? false : hasPullRequest ? true : pr,
    ...watchAndLand(earlier, change, changes),
    // The change has its title already.
    title: continues ? undefined : title,
  };
  return followUpSpec(kept, derived, changes, sameKind);
}

/** `watch` and `unwatch` may have come since the earlier run. What is given now is put over the result. */
function watchAndLand(
  { internal }: RunRecord,
  change: ChangeRecord | null,
  changes: Changes,
): Pick<DerivedOptions, "watch" | "land"> {
  const last = change?.lastWatch;
  const { watch, land } = last ? { watch: last.isWanted, land: last.land } : internal.asked.options;
  const isOffForge = changes.pr === false || changes.push === false;
  // A wish that the forge merge it must not turn into a landing that passes the pull request by.
  if ((last || internal.delivery?.watch) && (isOffForge || changes.watch === false))
    return { watch: undefined, land: false };
  return { watch: changes.land ? watch || undefined : watch, land };
}
