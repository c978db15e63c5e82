import { badInput, WardenError } from "@warden/base";
import { DEFAULT_FIX_ROUNDS, type LandBody, type Landing, type Project } from "@warden/protocol";
import type { Projects } from "../../repos/projects/projects.ts";
import { type GitRun, requireBranch, useOf } from "../../repos/workspaces/git-run.ts";
import type { Access } from "../../repos/workspaces/repositories.ts";
import { requireAllowed } from "../../runs/allowed.ts";
import { runLabel } from "../../runs/lookup.ts";
import type { RunRecord } from "../../runs/record.ts";
import { lastAskedFor } from "../asked-for.ts";
import type { LandingChange, LandingOptions } from "../landings.ts";
import { openChange, requireHead } from "../open-change.ts";
import { isWatched, type WatchedChange } from "../pull-requests.ts";
import type { ChangeRecord } from "../record.ts";
import { requireDestination } from "../remotes.ts";
import type { ChangeServices } from "../services.ts";
import { describeLanding } from "../state.ts";
import { findTarget } from "../targets.ts";

type KeptOptions = Pick<LandingOptions, "check" | "fix" | "squash" | "push" | "publishBase">;

/** `warden land`. Every change is checked before any is queued. What is left out is as in its last landing or run. */
export async function landChanges(
  services: ChangeServices,
  projects: Projects,
  named: RunRecord[],
  body: LandBody,
  actor: string,
): Promise<Landing[]> {
  const { changes, repositories, landings } = services;
  if (named.length > 0 === (body.tag !== undefined))
    throw badInput("land takes either some runs or a tag", "see `warden land --help`");
  if (body.head !== undefined && named.length !== 1)
    throw badInput("--head names the commit of one change", "give one run with it");
  for (const run of named) requireAllowed("land", run);
  const access = repositories.accessOf(body.caller);
  const wanted = new Map<string, LandingOptions>();
  for (const run of body.tag === undefined
    ? named.map(requireBranch)
    : await findTagged(services, body.tag)) {
    const change = await changes.of(run);
    if (change.isTrial) throw badInput(`${runLabel(run)} only checked another change`, "land that one");
    if (body.head !== undefined)
      requireHead(change, (await openChange(services, run, access)).tip.head, body.head);
    const runs = await changes.runsOf(change);
    const asked = lastAskedFor(runs) ?? run;
    const ofRun = await optionsOfRun(services, asked, access, projects.get(asked.project));
    // Here only `--push` asks for the target to be pushed.
    const usual = change.landing
      ? { ...ofRun, ...keptOf(change.landing) }
      : withEarlier({ ...ofRun, push: false }, change, runs);
    const options = {
      ...usual,
      actor,
      check: body.check === undefined ? usual.check : body.check.trim() === "" ? null : body.check,
      fix: body.fix ?? usual.fix,
      squash: body.squash ?? usual.squash,
      push: body.push ?? usual.push,
      publishBase: body.publish_base ?? usual.publishBase,
      force: body.force ?? false,
      reviewed: body.head,
    };
    if (options.push) await requireDestination(repositories, useOf(run, access), options.target);
    wanted.set(change.id, options);
  }
  const queued: Landing[] = [];
  for (const [id, options] of wanted) {
    // One may have left the queue again by the time that the last has joined it.
    const entry = await landings.add(id, options, { env: access.env });
    queued.push(await viewOf(services, entry));
  }
  return queued;
}

/** For `run --land`. It is called just before the run closes, while its environment is still there. */
export async function landAfterRun(services: ChangeServices, run: GitRun, access: Access): Promise<void> {
  const { changes, landings, environments } = services;
  const change = await changes.of(run);
  if (change.landing) return;
  const options = withEarlier(
    await optionsOfRun(services, run, access, null),
    change,
    await changes.runsOf(change),
  );
  await landings.add(change.id, options, { ...environments.readAll(run.id), env: access.env });
}

export function listLandings(services: ChangeServices): Promise<Landing[]> {
  return Promise.all(
    services.landings
      .all()
      .flatMap(({ changes }) => changes.map((change, index) => viewOf(services, change, index + 1))),
  );
}

/** Its check is cancelled, and an agent that is mending it goes on. */
export async function cancelLanding(services: ChangeServices, run: RunRecord): Promise<Landing> {
  const { changes, landings } = services;
  const change = await changes.of(requireBranch(run));
  const entry = landings.entryOf(change.id);
  if (!entry && isWatched(change) && change.watch.land) return cancelMerge(services, change);
  if (!entry)
    throw new WardenError(
      "conflict",
      `${runLabel(run)} is not in a landing queue`,
      "see what is with `warden land`",
    );
  const shown = await viewOf(services, entry);
  await landings.end(entry);
  return shown;
}

/** Its pull request is still watched, and is left for a person to merge. */
async function cancelMerge({ pullRequests, fleet }: ChangeServices, change: WatchedChange): Promise<Landing> {
  const { id, repo, pr, watch } = change;
  await pullRequests.update(
    change,
    { land: false, waitsFor: null },
    { lastWatch: { isWanted: true, land: false, at: new Date().toISOString() } },
  );
  const name = (await fleet.find(id))?.name ?? null;
  const detail = `it was to be merged as ${pr.url}`;
  return {
    change_id: id,
    name,
    repo,
    target: pr.base ?? change.target ?? "",
    position: 1,
    detail,
    queued_at: watch.since,
  };
}

async function viewOf(
  { fleet, landings }: ChangeServices,
  change: LandingChange,
  position = landings.positionOf(change),
): Promise<Landing> {
  const { id, repo, runs, landing } = change;
  const detail = describeLanding(landing, fleet.get(runs.at(-1) ?? ""));
  const name = (await fleet.find(id))?.name ?? null;
  return { change_id: id, name, repo, target: landing.target, position, detail, queued_at: landing.queuedAt };
}

/** A change that did not land must not get past its check by being queued again. Only a follow-up with another check replaces it. */
function withEarlier(options: LandingOptions, { lastLanding }: ChangeRecord, runs: GitRun[]): LandingOptions {
  if (!lastLanding) return options;
  const [then, now] = [runs.slice(0, lastLanding.runs), runs].map(
    (each) => lastAskedFor(each)?.internal.check?.command,
  );
  const own = now !== undefined && now !== then ? { check: options.check, fix: options.fix } : {};
  const kept = keptOf(lastLanding);
  return { ...options, ...kept, check: kept.check ?? options.check, push: kept.push || options.push, ...own };
}

function keptOf({ check, fix, squash, push, publishBase }: KeptOptions): KeptOptions {
  return { check, fix, squash, push, publishBase };
}

async function optionsOfRun(
  { repositories }: ChangeServices,
  run: GitRun,
  access: Access,
  project: Project | null,
): Promise<LandingOptions> {
  const { asked, check } = run.internal;
  // The project may have been added, or given a check, since the run was dispatched.
  const usualCheck = project && (project.check ?? run.internal.delivery.file?.check ?? null);
  const wanted = run.git.base_branch;
  const target = wanted ?? (await findTarget(await repositories.open(useOf(run, access)), null)).branch;
  if (target === null)
    throw new WardenError(
      "conflict",
      `${runLabel(run)} began on no branch, so it has no target`,
      `use \`warden merge ${run.id}\``,
    );
  return {
    actor: run.actor,
    umask: access.umask,
    target,
    check: check?.command ?? (asked.options.check === undefined ? usualCheck : null),
    fix: check?.fix ?? asked.options.fix ?? DEFAULT_FIX_ROUNDS,
    squash: false,
    // A project's setting is about the runs' own branches.
    push: asked.options.push === true,
    publishBase: asked.options.publish_base ?? false,
    force: false,
  };
}

async function findTagged({ changes }: ChangeServices, tag: string): Promise<GitRun[]> {
  const found: GitRun[] = [];
  for await (const page of changes.all("open")) {
    for (const change of page) {
      const runs = await changes.runsOf(change);
      if (runs[0] && runs.some(({ tags }) => tags.includes(tag))) found.push(runs[0]);
    }
  }
  if (found.length === 0)
    throw new WardenError(
      "not_found",
      `no open change has the tag ${JSON.stringify(tag)}`,
      "list them with `warden changes`",
    );
  return found.sort((a, b) => (a.internal.position < b.internal.position ? -1 : 1));
}
