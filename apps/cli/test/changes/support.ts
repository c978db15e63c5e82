import { withRepo } from "../work/support.ts";

export { write } from "../work/support.ts";

/** As `withRepo`, with a bare remote that has all its commits. */
export async function withOrigin(files = {}, options = {}) {
  const fixture = await withRepo(files, options);
  const { fleet, repo } = fixture;
  const remote = fleet.file("remote.git");
  fleet.git(fleet.dir, "clone", "--bare", repo, remote);
  fleet.git(repo, "remote", "add", "origin", remote);
  fleet.git(repo, "fetch", "origin");

  /** Runs git commands in someone else's fresh clone. */
  let clones = 0;
  function elsewhere(...commands) {
    const clone = fleet.file(`clone-${clones++}`);
    fleet.git(fleet.dir, "clone", remote, clone);
    for (const command of commands)
      typeof command === "function" ? command(clone) : fleet.git(clone, ...command.split(" "));
    return fleet.git(clone, "rev-parse", "HEAD");
  }
  return {
    ...fixture,
    remote,
    elsewhere,
    changeOf: (run) => fleet.get(`/api/v1/changes/${run.id}`),
    published: () => fleet.git(remote, "log", "--all", "--patch", "--text"),
    diffed: async (run, ...more) =>
      (await fleet.json(["diff", run.id, "--stat", ...more])).files.map(({ path }) => path),
    /** Commits on the run's branch, as its owner might. */
    byHand(run, more) {
      fleet.git(repo, "switch", run.git.branch);
      fixture.commit(more);
      fleet.git(repo, "switch", "main");
      return fleet.git(repo, "rev-parse", run.git.branch);
    },
  };
}
