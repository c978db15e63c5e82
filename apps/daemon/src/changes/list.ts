import { isDeepStrictEqual } from "node:util";
import { isRepoUrl, isWardenError } from "@warden/base";
import { type Git, hasMirror } from "@warden/git";
import { byNeed } from "@warden/presentation";
import { type Change, isClosed, type QueryOf, type ReplyOf } from "@warden/protocol";
import type { GitRun } from "../repos/workspaces/git-run.ts";
import { checkOf } from "./check-of.ts";
import { remoteFinder } from "./find-remote.ts";
import { titleOf } from "./messages.ts";
import { type ChangeRecord, NO_STAT, roundsOf } from "./record.ts";
import { findIdleRun, saveTurn } from "./save-so-far.ts";
import type { ChangeServices } from "./services.ts";
import { closedBy, statusOf } from "./state.ts";
import type { Tip } from "./tips.ts";

interface Seen {
  change: ChangeRecord;
  runs: GitRun[];
  /** Null if git was not asked, or could not say. */
  tip: Tip | null;
}

/** With more open changes in a repository, each is compared with the newest of them only. */
const MAX_COMPARED = 100;

/** `warden changes`. It reads only those closed changes that may be open again, and it goes to no remote. */
export async function listChanges(
  services: ChangeServices,
  query: QueryOf<"listChanges">,
): Promise<ReplyOf<"listChanges">> {
  const { project, tag, cursor, limit } = query;
  const since = query.since && new Date(query.since).toISOString();
  const isAll = query.all || since !== undefined;
  const page = await services.changes.page(isAll ? "all" : "open", cursor, limit);
  const records = page.entries
    .map(({ value }) => value)
    .filter(({ updatedAt }) => !since || updatedAt >= since);
  const isWhole = !isAll && cursor === undefined;
  const listed = new Set(records.map(({ id }) => id));
  const reopened = isWhole
    ? (await lookAtDoubtful(services)).filter(({ change }) => !listed.has(change.id))
    : [];
  const seen = [...(await lookAt(services, records, ({ isPruned }) => !isPruned)), ...reopened];
  const wanted = seen.filter(
    ({ change, runs }) =>
      (isAll || change.closed === null) &&
      (project === undefined || runs.some((run) => run.project === project)) &&
      (tag === undefined || runs.some((run) => run.tags.includes(tag))),
  );
  const changes = await viewAll(services, wanted, isWhole ? seen : await lookAtOpen(services, wanted));
  return {
    changes: changes.sort(byNeed),
    next_cursor: records.length < page.entries.length ? null : page.nextCursor,
  };
}

export async function showChange(services: ChangeServices, run: GitRun): Promise<Change> {
  const [view] = await showChanges(services, [await services.changes.of(run)]);
  return view as Change;
}

export async function showChanges(services: ChangeServices, changes: ChangeRecord[]): Promise<Change[]> {
  const seen = await lookAt(services, changes, ({ isPruned }) => !isPruned);
  return viewAll(services, seen, await lookAtOpen(services, seen));
}

/** Stores that a change was merged or discarded outside warden, or is open or unblocked again, unless a run has joined it meanwhile. */
export async function settle(
  { changes }: Pick<ChangeServices, "changes">,
  change: ChangeRecord,
  tip: Tip,
): Promise<ChangeRecord> {
  const closed = closedBy(change, tip);
  const blocked = change.blocked && change.blocked.head !== tip.head ? null : change.blocked;
  if (isDeepStrictEqual(closed, change.closed) && blocked === change.blocked) return change;
  return changes.update(change.id, ({ rev }) => (rev === change.rev ? { closed, blocked } : null));
}

/** Looks again at the closed changes that may be open again. One that is still merged is given a proof that is quick to check. */
async function lookAtDoubtful(services: ChangeServices): Promise<Seen[]> {
  const doubtful = await services.closedChanges.findDoubtful((repo) => gitOf(services, repo));
  const seen = await lookAt(services, doubtful, () => true);
  for (const { change, tip } of seen) {
    const { id, rev, closed, updatedAt } = change;
    const foundIn = tip?.mergedInto?.commit;
    if (closed?.state !== "merged" || !foundIn || foundIn === closed.foundIn) continue;
    // A store that cannot be written still answers.
    await services.changes
      .update(id, (current) => (current.rev === rev ? { closed: { ...closed, foundIn }, updatedAt } : null))
      .catch(() => {});
  }
  return seen;
}

/** The changes that these may conflict with. */
async function lookAtOpen(services: ChangeServices, own: Seen[]): Promise<Seen[]> {
  const repos = new Set(
    own.flatMap(({ change, tip }) => (tip?.commits && !change.closed ? change.repo : [])),
  );
  if (repos.size === 0) return [];
  const { entries } = await services.changes.page("open");
  const records = entries.map(({ value }) => value).filter(({ repo }) => repos.has(repo));
  return lookAt(services, records, () => true);
}

async function lookAt(
  services: ChangeServices,
  records: ChangeRecord[],
  asksGit: (change: ChangeRecord) => boolean,
): Promise<Seen[]> {
  const all: Seen[] = [];
  const byRepo = new Map<string, Seen[]>();
  for (const change of records) {
    const seen = { change, runs: await services.changes.runsOf(change), tip: null };
    if (seen.runs.length === 0) continue;
    const idle = findIdleRun(seen.runs);
    // A store that cannot be written still answers.
    if (idle) seen.change = await saveTurn(services, idle).catch(() => change);
    all.push(seen);
    if (asksGit(change) && !byRepo.get(change.repo)?.push(seen)) byRepo.set(change.repo, [seen]);
  }
  for (const [repo, group] of byRepo) {
    const tips = await tipsIn(
      services,
      repo,
      group.map(({ change }) => change),
    );
    for (const [index, seen] of group.entries()) {
      seen.tip = tips[index] ?? null;
      // A change whose last save failed has work that its branch lacks.
      const isAtRest = seen.runs.every(
        ({ state, git }) => isClosed(state) && (git.workspace === null || git.head !== null),
      );
      // A store that cannot be written still answers, and the next look comes to the same result.
      if (seen.tip && isAtRest) {
        const unstored = { ...seen.change, closed: closedBy(seen.change, seen.tip) };
        seen.change = await settle(services, seen.change, seen.tip).catch(() => unstored);
      }
    }
  }
  return all;
}

async function tipsIn(
  services: ChangeServices,
  repo: string,
  changes: ChangeRecord[],
): Promise<(Tip | null)[]> {
  const git = gitOf(services, repo);
  if (isRepoUrl(repo) && !(await hasMirror(git))) return [];
  try {
    return await services.tips.ofAll(git, changes);
  } catch (error) {
    if (!isWardenError(error, "git_failed")) throw error;
    // One change that git cannot read must not hide the others.
    if (changes.length === 1 || !(await services.tips.ofAll(git, []).catch(() => null))) return [];
    const tips: (Tip | null)[] = [];
    for (const change of changes) tips.push((await tipsIn(services, repo, [change]))[0] ?? null);
    return tips;
  }
}

async function viewAll(services: ChangeServices, wanted: Seen[], open: Seen[]): Promise<Change[]> {
  const isUnmerged = ({ change, tip }: Seen): boolean => change.closed === null && Boolean(tip?.commits);
  const conflicts = new Map<Seen, Change["conflicts"]>();
  for (const repo of new Set(wanted.filter(isUnmerged).map(({ change }) => change.repo))) {
    const inRepo = (seen: Seen): boolean => seen.change.repo === repo && isUnmerged(seen);
    const others = open.filter(inRepo).slice(0, MAX_COMPARED);
    const pairs = wanted
      .filter(inRepo)
      .flatMap((own) => overlapping(own, others).map((other) => ({ own, other })));
    const heads = pairs.map(({ own, other }): [string, string] => [
      own.tip?.head ?? "",
      other.tip?.head ?? "",
    ]);
    const found = await services.tips.conflictsOf(gitOf(services, repo), heads);
    for (const [index, { own, other }] of pairs.entries()) {
      const clash = { with: other.change.branch, change_id: other.change.id, files: found[index] ?? [] };
      if (clash.files.length > 0) conflicts.set(own, [...(conflicts.get(own) ?? []), clash]);
    }
  }
  const remoteOf = remoteFinder(services.repositories);
  const views: Change[] = [];
  for (const seen of wanted) {
    const remote = isUnmerged(seen) ? await remoteOf(seen.runs.at(-1) as GitRun) : null;
    views.push(viewOf(seen, conflicts.get(seen) ?? [], remote));
  }
  return views;
}

function overlapping({ change, tip }: Seen, others: Seen[]): Seen[] {
  const paths = new Set(tip?.paths);
  return others.filter(
    (other) =>
      other.change.id !== change.id &&
      other.tip?.target === tip?.target &&
      other.tip?.paths.some((file) => paths.has(file)),
  );
}

function viewOf(
  { change, runs, tip }: Seen,
  withOthers: Change["conflicts"],
  remote: Change["remote"],
): Change {
  const [first, latest] = [runs[0], runs.at(-1)] as [GitRun, GitRun];
  const { head, commits, stat } = change.closed ??
    tip ?? { head: change.head, commits: latest.git.commits, stat: NO_STAT };
  const costs = runs.flatMap(({ cost_usd }) => cost_usd ?? []);
  const target = tip?.target ?? change.target;
  const files = change.closed ? [] : (tip?.conflicts ?? []);
  return {
    id: change.id,
    name: runs.findLast(({ name }) => name !== null)?.name ?? null,
    title: titleOf(change, runs),
    tags: [...new Set(runs.flatMap(({ tags }) => tags))],
    project: latest.project ?? first.project,
    agent: (runs.findLast(({ command }) => command === null) ?? latest).agent,
    repo: change.repo,
    branch: change.branch,
    ...statusOf(change, latest, tip),
    target,
    head,
    commits,
    stat,
    check: checkOf(runs, head),
    remote,
    pushed: change.pushed.commit,
    pr: change.pr && { base: null, ci: null, failed_checks: [], review: null, mergeable: null, ...change.pr },
    watch: watchOf(change, runs),
    conflicts: [...(files.length > 0 ? [{ with: target ?? "", change_id: null, files }] : []), ...withOthers],
    runs: runs.map(({ id }) => id),
    cost_usd: costs.length === 0 ? null : costs.reduce((total, cost) => total + cost),
    created_at: first.created_at,
    updated_at: change.updatedAt,
  };
}

function watchOf(change: ChangeRecord, runs: GitRun[]): Change["watch"] {
  const { watch } = change;
  if (!watch) return null;
  return {
    land: watch.land,
    rounds: roundsOf(change, watch, runs),
    max_rounds: watch.maxRounds,
    expires_at: watch.expiresAt,
  };
}

function gitOf({ repositories }: ChangeServices, repo: string): Git {
  return repositories.gitOf({ ...repositories.accessOf(undefined), repo });
}
