import { isRepoUrl } from "@warden/base";
import { textOf } from "@warden/files";
import { type Git, lines, run } from "../command/git.ts";
import { listRefs } from "../repository/refs.ts";
import { findWorktreeCommits } from "../workspace/format-1.ts";
import { CommitGraph } from "./commit-graph.ts";
import { type Kept, refComponent } from "./kept.ts";
import { listLooseObjects, listPackedCommits } from "./objects.ts";
import type { OpenRepository } from "./open-repository.ts";
import type { Reading } from "./reading.ts";

export interface SideWork {
  kept: Kept[];
  /** The run made the repository's final commit, or one before it. */
  hasMadeHead: boolean;
}

interface Search {
  repository: OpenRepository;
  /** From the top of the workspace. */
  folder: string;
  /** The commit that is saved on the branch. Null for a repository that has no branch of the run's. */
  head: string | null;
  start: string | null;
  /** Commits that no ref of the repository names. */
  others: Kept[];
}

/** Where an operation that was stopped midway keeps the changes that it has yet to bring back. */
const AUTOSTASHES = ["MERGE_AUTOSTASH", "rebase-merge/autostash", "rebase-apply/autostash"];
const NEVER_WORK = /^refs\/(remotes\/|stash$|bisect\/|rewritten\/|prefetch\/)/;

/** Finds what a run made in a repository and did not leave at its head. */
export async function findSideWork(reading: Reading, search: Search): Promise<SideWork> {
  const { repository, folder, head, start, others } = search;
  const { git } = repository;
  const given = await givenTo(reading, folder);
  const isShared = reading.registration !== null && repository.gitDir === reading.registration;
  const shared = isShared ? await findWorktreeCommits(git, reading.workspace.branch) : null;
  const refs = await listRefs(git);

  const stashes =
    shared?.stashes ?? (refs["refs/stash"] ? await lines(git, ["rev-list", "-g", "refs/stash", "--"]) : []);
  const changed = Object.entries(isShared ? {} : refs).filter(([name, id]) => given.refs[name] !== id);
  const named = [
    ...stashes.map((id, index) => ({ name: `stash/${index}`, id })),
    ...changed.filter(([name]) => !NEVER_WORK.test(name)).map(([name, id]) => ({ name: nameOf(name), id })),
    ...AUTOSTASHES.map((id) => ({ name: "autostash", id })),
  ];
  // A worktree or a submodule that git itself cloned has the user's loose objects too.
  const loose = given.isKnown || head === null ? await listLooseObjects(repository.commonDir) : [];
  const commitOf = await peel(git, [...named.map(({ id }) => id), ...others.map(({ id }) => id)], loose);
  // Where warden has had git pack all that it fetches, a remote's tip that is loose is one that the run pushed.
  const pushed = new Set(given.isKnown ? loose : []);

  // A submodule that the run added is only ever a name for a commit of its origin.
  const isElsewhere = remoteTest(
    repository,
    given.isKnown || head === null || folder === "" ? given.remotes : "all",
  );
  const fetched = changed.filter(([name, id]) => isElsewhere(name) && !pushed.has(id)).map(([, id]) => id);
  if (head === null) fetched.push(...(await findShallowlyFetched(reading, repository, loose)));
  const known = [...given.commits, ...(start === null ? [] : [start])];
  const packed = reading.manifest ? await listPackedCommits(repository, reading.manifest.readyAt) : [];
  const tips = [
    ...commitOf.values(),
    ...packed,
    ...(shared?.visited ?? []),
    ...(head === null ? [] : [head]),
  ];
  const made = await CommitGraph.read(git, tips, [...known, ...fetched], { reflogs: !isShared });
  const onBranch = made.reach(head === null ? [] : [head]);

  const hasTags = named.some(({ name }) => name.startsWith("tag/"));
  const upstream = hasTags ? await CommitGraph.read(git, fetched, known, { reflogs: false }) : null;
  const kept: Kept[] = [];
  for (const { name, id } of [...named, ...others]) {
    const commit = commitOf.get(id) ?? null;
    const isOwn = commit !== null && made.has(commit) && !onBranch.has(commit);
    const isOwnTag = name.startsWith("tag/") && (commit === null || !upstream?.has(commit));
    const isNamedAlready =
      others.some((other) => other.name === name) && kept.some((each) => each.id === commit);
    if (isOwnTag) kept.push({ name, id });
    else if (isOwn && !isNamedAlready) kept.push({ name, id: commit });
  }
  const saved = [...onBranch, ...kept.map(({ id }) => commitOf.get(id) ?? id)];
  const abandoned = await made.findAbandoned(git, saved);
  return {
    kept: [...kept, ...abandoned.map((id) => ({ name: `abandoned/${id.slice(0, 10)}`, id }))],
    hasMadeHead: onBranch.size > 0,
  };
}

interface Given {
  /** warden made this repository, and knows how it stood. */
  isKnown: boolean;
  refs: Record<string, string>;
  remotes: string[] | "all";
  /** What the user's repositories had, whichever of them this one came from. */
  commits: string[];
}

async function givenTo(
  { manifest, source, workspace, registration }: Reading,
  folder: string,
): Promise<Given> {
  if (manifest) {
    const own = manifest.repositories.find((each) => each.folder === folder);
    const commits = new Set(
      manifest.repositories.flatMap(({ refs, start }) => [start, ...Object.values(refs)]),
    );
    return {
      isKnown: own !== undefined,
      // A submodule that the run has moved still has the refs that it was given.
      refs: own?.refs ?? Object.assign({}, ...manifest.repositories.slice(1).map(({ refs }) => refs)),
      remotes: own?.remotes ?? [],
      commits: [...commits],
    };
  }
  // Of a workspace of format 1, all that is known is what its source has now.
  const { "refs/stash": _stash, ...refs } = await listRefs(source.git);
  if (registration !== null) delete refs[`refs/heads/${workspace.branch}`];
  return { isKnown: false, refs, remotes: "all", commits: [workspace.base, ...Object.values(refs)] };
}

/** No other repository can take the commits that a shallow clone came with. They are packed, and older than the run. */
async function findShallowlyFetched(
  { manifest }: Reading,
  { git }: OpenRepository,
  loose: string[],
): Promise<string[]> {
  if (manifest === null || (await run(git, ["rev-parse", "--is-shallow-repository"])) !== "true") return [];
  const own = new Set(loose);
  const older = await lines(git, ["rev-list", "--all", `--min-age=${Math.floor(manifest.readyAt / 1000)}`]);
  return older.filter((commit) => !own.has(commit));
}

/** A remote that the run added on this machine may be gone with it, so what it has is not safe there. */
function remoteTest({ config }: OpenRepository, given: Given["remotes"]): (ref: string) => boolean {
  const lasting = config.flatMap(([key, url]) => {
    const name = /^remote\.(.+)\.url$/s.exec(key)?.[1];
    const isLasting =
      given === "all" || given.includes(name ?? "") || (isRepoUrl(url) && !url.startsWith("file:"));
    return name !== undefined && isLasting ? [`refs/remotes/${name}/`] : [];
  });
  return (ref) => lasting.some((prefix) => ref.startsWith(prefix));
}

function nameOf(ref: string): string {
  const [, kind = "", rest = ""] = /^refs\/(?:(heads|tags)\/)?(.*)$/s.exec(ref) ?? [];
  const folder = { heads: "branch", tags: "tag" }[kind] ?? "ref";
  // A name that git took is a valid part of a longer one, but only text can be stored.
  return `${folder}/${textOf(rest).includes("\ufffd") ? refComponent(rest) : textOf(rest)}`;
}

/** The commit that each revision leads to, and each of the objects that is one. */
async function peel(git: Git, revisions: string[], objects: string[]): Promise<Map<string, string>> {
  const questions = [...revisions.map((revision) => `${revision}^{commit}`), ...objects];
  const answers = await lines(git, ["cat-file", "--batch-check=%(objecttype) %(objectname)"], questions);
  return new Map(
    [...revisions, ...objects].flatMap((asked, index) => {
      const commit = /^commit (\w+)$/.exec(answers[index] ?? "")?.[1];
      return commit === undefined ? [] : [[asked, commit]];
    }),
  );
}
