import fs from "node:fs";
import path from "node:path";
import { awaitFile, fingerprint, inTerminal, lines, read, startFleet, until } from "@warden/test-kit";
import { expect, test } from "vitest";
import { commitFile, post, ran, withRemote } from "./support.ts";

test("diff shows an open run as it will be saved, and touches nothing", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  fleet.git(repo, "config", "diff.noprefix", "true");
  fleet.git(repo, "config", "diff.external", "false");
  const edits = `git mv a.txt moved.txt; git commit -qm Move; printf 'caf\\351 \\033[2K\\n' > 'né w.txt'; printf '\\0' > bin
    echo junk > .gitignore; touch junk '${fleet.file("ready")}'`;
  const id = await fleet.sh(`${edits}; ${awaitFile(fleet.file("go"))}`, { repo });
  await until("it has edited", () => fs.existsSync(fleet.file("ready")));

  const before = fingerprint(repo);
  const live = await fleet.ok(["diff", id]);
  expect(live.bytes.includes(Buffer.from("+caf\xe9 \x1b[2K\n", "latin1"))).toBe(true);
  expect(live.stdout).toContain("+++ b/né w.txt");
  expect((await fleet.json(["diff", id, "--stat"])).files).toEqual([
    { path: ".gitignore", renamed_from: null, added: 1, deleted: 0 },
    { path: "bin", renamed_from: null, added: null, deleted: null },
    { path: "moved.txt", renamed_from: "a.txt", added: 0, deleted: 0 },
    { path: "né w.txt", renamed_from: null, added: 1, deleted: 0 },
  ]);
  await inTerminal(fleet, ["diff", id], { height: 40 }).shows(/\+caf. \\u001b\[2K/);
  expect(fingerprint(repo)).toEqual(before);

  // Also while the work is saved and the workspace removed.
  fleet.touch("go");
  await until("it is closed", async () => {
    const { ended_at } = await fleet.show(id);
    expect(Buffer.from(await (await fleet.api(`/api/v1/runs/${id}/diff`)).arrayBuffer())).toEqual(live.bytes);
    return ended_at;
  });
  expect((await fleet.ok(["diff", id, "--stat"])).stdout).toContain("4 files changed, 2 insertions(+)");
  expect((await fleet.expect(2, ["diff", await fleet.sh("true")])).stderr).toContain("has no branch");
});

test("merge takes the work or names the conflicts, and prune deletes only what is merged, after showing it", async () => {
  const { fleet, repo, url } = await withRemote();
  const [taken, clashing, squashed, inUse, byUrl] = await Promise.all([
    ran(fleet, "echo one > a.txt", { repo }),
    ran(fleet, "echo two > a.txt", { repo }),
    ran(fleet, "echo draft > b.txt; git add .; git commit -qm Draft; echo done > b.txt", {
      repo,
      title: "Write b",
    }),
    ran(fleet, "true", { repo }),
    ran(fleet, "echo far > c.txt", { repo: url, push: false }),
  ]);
  expect((await fleet.ok(["merge", taken.id])).stdout).toContain(`into main in ${repo}`);
  expect((await fleet.expect(1, ["merge", clashing.id])).stderr).toContain("so nothing was changed: a.txt");
  await fleet.ok(["merge", "--squash", squashed.id]);
  expect(fleet.git(repo, "log", "-1", "--format=%s %P")).toBe(`Write b ${taken.git.head}`);
  expect((await post(fleet, `runs/${byUrl.id}/merge`, {}, 400)).next_step).toContain(`a clone of ${url}`);
  await fleet.ok(["merge", byUrl.id], { cwd: repo });
  expect(["a.txt", "b.txt", "c.txt"].map((file) => read(path.join(repo, file))).join("")).toBe(
    "one\ndone\nfar\n",
  );
  expect(fleet.git(repo, "status", "--porcelain")).toBe("");

  commitFile(fleet, repo, "b.txt", "changed since the squash");
  fleet.git(repo, "worktree", "add", fleet.file("elsewhere"), inUse.git.branch);
  const branchesOf = (runs) => runs.map(({ git }) => git.branch).sort();
  const left = () => lines(fleet.git(repo, "branch", "--list", "--format=%(refname:short)", "warden/*"));
  const { branches, deleted } = await fleet.json(["prune"]);
  expect([branches.map(({ branch }) => branch).sort(), deleted]).toEqual([branchesOf([taken, squashed]), []]);

  const terminal = inTerminal(fleet, ["prune"], { width: 120 });
  expect(await terminal.shows(/delete 2 branches\? \[y\/N\]/)).toContain(taken.git.branch);
  fleet.git(repo, "branch", "-f", taken.git.branch, clashing.git.head);
  terminal.type("y", "Enter");
  await terminal.shows(/deleted 1 branch; kept 1 that changed meanwhile/);
  expect(left()).toEqual(branchesOf([taken, clashing, inUse]));

  fleet.git(repo, "push", "origin", "main");
  expect((await fleet.json(["prune", "--repo", url, "--yes"])).deleted).toMatchObject([
    { run_id: byUrl.id, merged_into: "origin/main" },
  ]);
});
