import { type Git, pin } from "../command/git.ts";
import { fetchCommit } from "../remote/branches.ts";
import { type Remote, reach } from "../remote/remote.ts";
import { findCommits } from "../repository/commits.ts";

/** What a remote has now, as far as this repository has it too. */
export interface RemoteCommits {
  /** The commit of each of its branches. */
  branches: Map<string, string>;
  defaultBranch: string | null;
  /** The commits of its branches and tags. It has all that they lead to. */
  tips: string[];
}

/** Asks the remote itself, since what was last fetched from it may be out of date. The `wanted` branches are brought here. */
export async function readRemote(
  git: Git,
  remote: Remote,
  wanted: (string | null)[],
): Promise<RemoteCommits> {
  const patterns = ["HEAD", "refs/heads/*", "refs/tags/*"];
  const listing = await reach(git, remote, ["ls-remote", "--symref", "--", remote.target, ...patterns]);
  const refs = [...listing.matchAll(/^(\w+)\trefs\/(heads|tags)\/(.+)$/gm)];
  const branches = new Map(
    refs.flatMap(([, id = "", kind, name = ""]) => (kind === "heads" ? [[name, id] as const] : [])),
  );
  const defaultBranch = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(listing)?.[1] ?? null;
  const ids = refs.map(([, id = ""]) => id);
  // A partial clone would fetch each commit that it is asked about.
  const present = new Set(await findCommits(pin(git, { GIT_NO_LAZY_FETCH: "1" }), ids));

  for (const branch of new Set([...wanted, defaultBranch])) {
    const commit = branch === null ? undefined : branches.get(branch);
    if (commit === undefined || present.has(commit)) continue;
    await fetchCommit(git, remote, commit, `refs/heads/${branch}`);
    present.add(commit);
  }
  return { branches, defaultBranch, tips: [...present].filter((commit) => commit !== null) };
}
