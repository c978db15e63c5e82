import fs from "node:fs";
import path from "node:path";
import { filesIn } from "@warden/test-kit";
import { expect, test } from "vitest";
import { RUNTIMES, withRepo, write } from "./support.ts";

const IGNORE = { ".gitignore": "out/\ndata/\nnode_modules/\nenv/\n*.log\n.env*\n" };

test.each(RUNTIMES)(
  "under %s, the ignored files that the work wrote are kept, and go into a follow-up and the archive",
  async (runtime) => {
    const { fleet, repo, ran, followUp } = await withRepo(IGNORE);
    write(repo, { ".env": "SECRET=1\n", ".env.test": "old\n", "data/given.csv": "given\n" });
    const setup =
      "mkdir -p out node_modules/dep; echo built | tee out/built.js out/redone.js > node_modules/dep/i.js";
    await fleet.ok(["project", "add", "app", repo, "--setup", setup, "--copy", ".env*", "--copy", "data"]);
    const script = `echo findings > out/report.md; echo again > out/redone.js; echo new > .env.test; echo row > data/new.csv
    printf '\\0\\377' > 'ü b.log'; echo 'echo ran' > out/tool; chmod +x out/tool; ln -s /etc/passwd out/link
    mkdir env; touch env/pyvenv.cfg; mkfifo out/pipe`;
    const run = await ran(script, { project: "app", runtime });

    const listing = {
      files: [
        { path: ".env.test", size: 4 },
        { path: "data/new.csv", size: 4 },
        { path: "out/redone.js", size: 6 },
        { path: "out/report.md", size: 9 },
        { path: "out/tool", size: 9 },
        { path: "ü b.log", size: 2 },
      ],
      dropped: [
        { path: "env/", why: "a folder of dependencies or caches" },
        { path: "out/link", why: "a link to /etc/passwd" },
      ],
    };
    expect(await fleet.json(["files", run.id])).toEqual(listing);
    expect((await fleet.ok(["wait", run.id])).stderr).toContain(
      `it changed no file on its branch; 6 ignored files kept and 2 paths dropped: \`warden files ${run.id}\``,
    );
    expect(
      new Set(filesIn(fleet.inData("runs", run.id, "files")).map((file) => fs.statSync(file).mode & 0o777)),
    ).toEqual(new Set([0o600]));
    for (const name of ["out/link", "../output.log", ".env"]) await fleet.expect(2, ["files", run.id, name]);

    await fleet.ok(["archive", "--as-of", "2999-01-01"]);
    expect(fs.existsSync(fleet.inData("runs", run.id))).toBe(false);
    expect(await fleet.json(["files", run.id])).toEqual(listing);
    expect((await fleet.ok(["files", run.id, "./ü b.log"])).bytes).toEqual(Buffer.from([0, 255]));

    const second = await followUp(run, "cat out/report.md .env.test; out/tool; rm data/new.csv");
    expect([await fleet.logs(second.id), second.git.kept.files]).toEqual(["findings\nnew\nran\n", 0]);
    const third = await followUp(second, "cat out/report.md; ls data");
    expect([await fleet.logs(third.id), third.git.commits]).toEqual(["findings\ngiven.csv\n", 0]);
  },
);

test.each([
  ["--copy", "node_modules"],
  [
    "--setup",
    "mkdir -p node_modules/dep; echo given > node_modules/dep/i.js; touch -d 2020-01-01 node_modules/dep/i.js",
  ],
])("an edit in a folder of dependencies that %s made is named as dropped", async (...option) => {
  const { fleet, repo, ran } = await withRepo(IGNORE);
  write(repo, { "node_modules/dep/i.js": "given\n" });
  await fleet.ok(["project", "add", "app", repo, ...option]);
  expect((await ran("cat node_modules/dep/i.js", { project: "app" })).git.kept.dropped).toBe(0);
  const run = await ran("echo other > node_modules/dep/i.js", { project: "app" });
  expect((await fleet.json(["files", run.id])).dropped).toMatchObject([{ path: "node_modules/" }]);
});

test("a worktree beside the workspace goes with it, and its ignored files are kept", async () => {
  const { fleet, ran, followUp } = await withRepo(IGNORE);
  const run = await ran("git worktree add -q --detach ../feature; echo said > ../feature/a.log");
  expect((await fleet.ok(["files", run.id, ".git/outside/feature/a.log"])).stdout).toBe("said\n");
  expect(fs.readdirSync(fleet.inData("workspaces"))).toEqual([]);
  expect((await followUp(run, "test ! -e .git/outside")).state).toBe("succeeded");
});

test("a run that changed nothing says so, and what is past the limit is named", async () => {
  const { fleet, ran } = await withRepo(IGNORE);
  const idle = await ran("true");
  expect((await fleet.ok(["wait", idle.id])).stderr).toMatch(/it changed no file\n$/);
  expect(await fleet.json(["files", idle.id])).toEqual({ files: [], dropped: [] });

  const run = await ran("mkdir out; truncate -s 101M out/huge; echo small > out/small");
  expect(await fleet.json(["files", run.id])).toEqual({
    files: [{ path: "out/small", size: 6 }],
    dropped: [{ path: "out/huge", why: expect.stringContaining("past the limit of 100 MiB") }],
  });
  expect(run.warnings).toEqual([expect.stringContaining("1 ignored file that it wrote could not be kept")]);
});

test("a workspace that is saved after its run was archived adds its files to what the archive has", async () => {
  const { fleet, ran } = await withRepo(IGNORE);
  const run = await ran("echo said; echo late > late.log; mv .git ../../git");
  expect((await fleet.expect(2, ["files", run.id])).stderr).toContain(`kept in ${run.git.workspace}`);
  await fleet.ok(["archive", "--as-of", "2999-01-01"]);
  fs.renameSync(fleet.inData("git"), path.join(run.git.workspace, ".git"));
  await fleet.ok(["deliver", "--no-push", run.id]);
  await fleet.ok(["archive", "--as-of", "2999-01-01"]);
  expect([(await fleet.ok(["files", run.id, "late.log"])).stdout, await fleet.logs(run.id)]).toEqual([
    "late\n",
    "said\n",
  ]);
});
