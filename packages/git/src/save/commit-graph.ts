import { type Git, lines, rawly } from "../command/git.ts";

/** Some commits with their parents, the newest first. */
export class CommitGraph {
  private constructor(private readonly parents: Map<string, string[]>) {}

  /** Those that `tips` reach and `known` do not. The repository need not have all of either. */
  static async read(
    git: Git,
    tips: string[],
    known: string[],
    { reflogs }: { reflogs: boolean },
  ): Promise<CommitGraph> {
    const args = [
      "rev-list",
      "--ignore-missing",
      "--parents",
      "--topo-order",
      ...(reflogs ? ["--reflog"] : []),
      "--stdin",
    ];
    const entries = await lines(git, args, [...new Set([...tips, ...known.map((id) => `^${id}`)])]);
    return new CommitGraph(
      new Map(entries.map((entry) => entry.split(" ")).map(([commit = "", ...parents]) => [commit, parents])),
    );
  }

  has(commit: string): boolean {
    return this.parents.has(commit);
  }

  reach(tips: string[]): Set<string> {
    const reached = new Set(tips.filter((tip) => this.has(tip)));
    for (const commit of reached)
      for (const parent of this.parents.get(commit) ?? []) if (this.has(parent)) reached.add(parent);
    return reached;
  }

  /**
   * The tips of the commits that `saved` do not reach. One that changes no file otherwise than a saved commit does is
   * left out, as is a reworded commit or a stash that was popped.
   */
  async findAbandoned(git: Git, saved: string[]): Promise<string[]> {
    const safe = this.reach(saved);
    if (safe.size === this.parents.size) return [];
    const changes = await this.readChanges(git);
    const savedChanges = new Set([...safe].flatMap((commit) => changes.get(commit) ?? []));
    const abandoned: string[] = [];
    // A child comes before its parents, so each tip is met before what it reaches.
    for (const tip of this.parents.keys()) {
      if (safe.has(tip)) continue;
      const reached = [...this.reach([tip])].filter((commit) => !safe.has(commit));
      const own = reached
        .flatMap((commit) => changes.get(commit) ?? [])
        .filter((each) => !savedChanges.has(each));
      if (own.length > 0) abandoned.push(tip);
      for (const commit of reached) safe.add(commit);
      for (const change of own) savedChanges.add(change);
    }
    return abandoned;
  }

  /** For each commit, the mode, content and path of each file that none of its parents has so. */
  private async readChanges(git: Git): Promise<Map<string, string[]>> {
    const args = [
      "diff-tree",
      "--stdin",
      "-r",
      "-c",
      "--raw",
      "--root",
      "--no-renames",
      "--no-abbrev",
      "--ignore-submodules=none",
    ];
    const changes = new Map<string, string[]>();
    let current: string[] = [];
    for (const line of await lines(rawly(git), args, [...this.parents.keys()])) {
      const [, colons, facts = "", file] = /^(:+)([^\t]+)\t(.*)$/s.exec(line) ?? [];
      if (colons === undefined) {
        current = [];
        changes.set(line, current);
        continue;
      }
      const fields = facts.split(" ");
      current.push(`${fields[colons.length]} ${fields[2 * colons.length + 1]} ${file}`);
    }
    return changes;
  }
}
