import { withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { withOrigin, write } from "../changes/support.ts";
import { RUNTIMES } from "../work/support.ts";

const SCRIPTS = {
  resolve: [
    { text: "Resolving.", shell: "grep red a.txt && grep blue a.txt && echo both > a.txt" },
    { text: "Done." },
  ],
  ignore: [{ text: "Ignoring.", shell: "touch other" }, { text: "Done." }],
  report: [{ text: "MARK_SUMMARY" }],
};

test.each(RUNTIMES)(
  "in %s, an agent is asked to resolve a conflict, and a command fails",
  async (runtime) => {
    const { fleet, repo } = await withAgents({ scripts: SCRIPTS });
    const after = [
      await fleet.sh("echo red > a.txt", { repo }),
      await fleet.sh("echo blue > a.txt", { repo }),
    ];
    const agent = { repo, after, runtime, permissions: "all" };
    const solver = await fleet.closed(await fleet.post({ ...agent, prompt: "SCRIPT:resolve" }));
    expect(solver).toMatchObject({ state: "succeeded", prompt: "SCRIPT:resolve" });
    const idler = await fleet.closed(await fleet.post({ ...agent, prompt: "SCRIPT:ignore" }));
    expect(idler).toMatchObject({ reason: "unresolved_conflict", git: { conflicts: ["a.txt"] } });
    expect(await fleet.closed(await fleet.sh("true", { repo, after, runtime }))).toMatchObject({
      reason: "dependency_conflict",
      detail: expect.stringContaining("conflicts in a.txt"),
      started_at: null,
    });

    await fleet.ok(["merge", solver.id]);
    expect(fleet.git(repo, "show", "main:a.txt")).toBe("both");
    for (const id of after) expect((await fleet.get(`/api/v1/changes/${id}`)).state).toBe("merged");
  },
);

test("an agent is told the summaries of the runs before it", async () => {
  const { fleet, model, repo } = await withAgents({ scripts: SCRIPTS });
  await fleet.post({ repo, name: "earlier", prompt: "SCRIPT:report" });
  await fleet.closed(await fleet.post({ repo, after: "earlier", prompt: "SCRIPT:hello" }));
  expect(model.requests.findLast(({ script }) => script === "hello").raw).toContain("MARK_SUMMARY");
});

test("a merged dependency gives the target, also through a step with no commit, and a discarded one fails", async () => {
  const { fleet, repo, ran, commit, diffed } = await withOrigin();
  const first = await ran("commit one 1");
  const base = fleet.git(repo, "rev-parse", "main");
  await fleet.ok(["merge", first.id, "--squash"]);
  commit({ mine: "1" });
  const idle = await ran("true", { after: first.id, base });
  const last = await ran("cat one mine > two", { after: idle.id, base });
  expect(last.git).toMatchObject({ base: fleet.git(repo, "rev-parse", "main"), commits: 1 });
  expect(await diffed(last)).toEqual(["two"]);

  await fleet.ok(["discard", last.id]);
  expect((await ran("true", { after: last.id })).detail).toContain("was discarded");
});

test("a dependent keeps its dependency's target, and does not publish the user's work that it was built on", async () => {
  const { fleet, repo, ran, commit, changeOf, published } = await withOrigin();
  fleet.git(repo, "switch", "-c", "release");
  commit({ private: "mine" });
  const first = await ran("commit one 1");
  fleet.git(repo, "switch", "main");
  expect((await changeOf(await ran("commit two 2", { after: first.id }))).target).toBe("release");
  const pushed = await ran("commit two 2", { after: first.id, base: "main", push: true });
  expect(pushed).toMatchObject({
    reason: "delivery_failed",
    detail: expect.stringContaining("your own work"),
  });
  expect(published()).not.toContain("mine");
});

test("on a URL, a dependent starts from the remote's newest commit and its dependency's work", async () => {
  const { fleet, remote, elsewhere, diffed } = await withOrigin();
  const repo = `file://${remote}`;
  const first = await fleet.sh(`until test -e ${fleet.file("go")}; do sleep 0.05; done; touch one`, { repo });
  const second = await fleet.sh("cp one two", { repo, after: first });
  const cancelled = await fleet.sh("true", { repo, after: first });
  const behind = await fleet.sh("true", { repo, after: cancelled });
  await fleet.running(first);
  await fleet.ok(["cancel", cancelled]);
  expect((await fleet.closed(behind)).detail).toContain("was cancelled");
  const newest = elsewhere("commit --allow-empty -m Theirs", "push");
  fleet.touch("go");
  const run = await fleet.closed(second);
  expect(run).toMatchObject({ state: "succeeded", git: { base: newest, pushed: true } });
  expect(await diffed(run)).toEqual(["one", "two"]);
});

test("a secret that a dependency committed is not pushed by the run after it", async () => {
  const { ran, published } = await withOrigin();
  const first = await ran('commit key "$API_KEY"', { env: { API_KEY: "dummy-4f9c2e71b8" } });
  const second = await ran("commit two 2", { after: first.id, push: true });
  expect(second).toMatchObject({ reason: "delivery_failed", detail: expect.stringContaining("API_KEY") });
  expect(published()).not.toContain("dummy-");
});

test("work that was built on uncommitted files passes on, and those files stay out of its diff", async () => {
  const { repo, ran, diffed } = await withOrigin();
  write(repo, { draft: "mine" });
  const first = await ran("commit one 1", { include_dirty: true });
  expect(await diffed(await ran("cat draft one > two", { after: first.id }))).toEqual(["one", "two"]);
});
