import { withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { RUNTIMES, withRepo, write } from "../work/support.ts";
import { roundsOf } from "./support.ts";

test.each(RUNTIMES)(
  "a check under %s sees what its workspace was given, and no ignored file of the work's",
  async (runtime) => {
    const { fleet, repo, commit, ran } = await withRepo({ "old.gen": "tracked" });
    commit({ ".gitignore": "*.gen\n.env\nout/\ndist/\nnode_modules/\n" });
    fleet.git(repo, "-c", "protocol.file.allow=always", "submodule", "add", repo, "sub");
    commit({});
    write(repo, { ".env": "copied" });
    await fleet.ok([
      "project",
      "add",
      "app",
      repo,
      "--copy",
      ".env",
      "--setup",
      "mkdir dist; touch dist/first",
    ]);
    const work = `mkdir -p new out/deep/er out/node_modules node_modules; echo edited >> .env
    touch new/kept new/x.gen sub/y.gen forced.gen out/deep/er/z out/node_modules/a node_modules/b dist/second; git add -f forced.gen`;
    const check = "find . -name '.git*' -prune -o -type f -print -o -name deep -print | LC_ALL=C sort";
    const run = await ran(work, { project: "app", runtime, check });

    expect(run.state).toBe("succeeded");
    const [{ output }] = await roundsOf(fleet, run.id);
    expect(output.replaceAll("./", "").trim().split("\n")).toEqual([
      ...[
        ".env",
        "a.txt",
        "dist/first",
        "dist/second",
        "forced.gen",
        "new/kept",
        "node_modules/b",
        "old.gen",
      ],
      ...["out/node_modules/a", "sub/a.txt", "sub/old.gen"],
    ]);
    expect(await fleet.logs(run.id)).toContain("which git ignores: new/x.gen, out/, sub/y.gen\n");
    const kept = (await fleet.json(["files", run.id])).files.map(({ path }) => path);
    expect(kept).toEqual([".env", "dist/second", "new/x.gen", "out/deep/er/z", "sub/y.gen"]);
  },
);

test("an agent whose check needs an ignored file is told that the commit lacks it", async () => {
  const { fleet, model, repo } = await withAgents({
    scripts: {
      make: [{ text: "Making.", shell: "echo '*.gen' > .gitignore; touch needed.gen" }, { text: "Done." }],
      fix: [{ text: "Fixing.", shell: "git add -f needed.gen" }, { text: "Done." }],
    },
  });
  const check = "test -e needed.gen || { echo SCRIPT:f''ix; exit 1; }";
  const run = await fleet.closed(
    await fleet.post({ repo, prompt: "SCRIPT:make", permissions: "all", check }),
  );
  expect(run.check).toMatchObject({ status: "passed", rounds: 2 });
  expect(model.requests.at(-1).raw).toMatch(/the commit will not have them.{0,20}needed\.gen/);
});

test("a check runs where there is no git, and the log says what it may have seen", async () => {
  const { fleet, ran } = await withRepo();
  const check = "test -e a.txt";
  const run = await ran("true", {
    runtime: "bwrap",
    check,
    env: { PATH: "/nowhere" },
    command: ["/bin/true"],
  });
  expect(run.check).toMatchObject({ status: "passed" });
  expect(await fleet.logs(run.id)).toContain(
    "the check may see ignored files, since git could not list them",
  );
});
