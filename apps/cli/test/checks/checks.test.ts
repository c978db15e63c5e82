import fs from "node:fs";
import { RunEventData } from "@warden/protocol/schemas/event-data";
import { processesUnder, startFleet, startInteractive } from "@warden/test-kit";
import { expect, test } from "vitest";
import { LITTER, roundsOf } from "./support.ts";

test("a result is about the saved commit, and nothing that the check did is the run's work", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  const work = "echo out > .gitignore; echo mine > b.txt; mkdir out; echo mine > out/mine; printf worked";
  const check = `grep -H mine b.txt && test ! -e out || exit 1; ${LITTER}`;
  const { stdout, stderr } = await fleet.ok([
    "run",
    "--repo",
    repo,
    "--check",
    check,
    "--wait",
    "--",
    "sh",
    "-c",
    work,
  ]);
  const [run] = (await fleet.get("/api/v1/runs")).runs;
  const commit = fleet.git(repo, "rev-parse", run.git.branch);
  expect(run).toMatchObject({ state: "succeeded", warnings: [], git: { commits: 1 } });
  expect(run.check).toEqual({ command: check, status: "passed", exit_code: 0, rounds: 1, commit });
  expect(fleet.git(repo, "diff", "--name-status", "main", commit)).toBe("A\t.gitignore\nA\tb.txt");
  expect(fleet.git(repo, "for-each-ref", "refs/warden", "refs/tags")).toBe("");
  expect(await fleet.json(["files", run.id])).toEqual({
    files: [{ path: "out/mine", size: 5 }],
    dropped: [],
  });
  expect([processesUnder(fleet.inData("workspaces")), fs.readdirSync(fleet.inData("workspaces"))]).toEqual([
    [],
    [],
  ]);

  const [round] = await roundsOf(fleet, run.id);
  expect(RunEventData.shape.check.parse(round)).toEqual(round);
  expect(round).toMatchObject({ round: 1, status: "passed", output: "b.txt:mine\n" });
  expect(await fleet.logs(run.id)).toMatch(/^worked\n\[warden\] checking.*b.txt:mine.*the check passed\n$/s);
  expect(stdout + stderr).toContain(`its check passed on ${commit.slice(0, 10)}`);
  expect((await fleet.ok(["show", run.id])).stdout).toMatch(/check +passed on/);
  expect((await fleet.ok(["changes"])).stdout).toMatch(/CHECK.*ready +passed/s);

  const byHand = fleet.git(repo, "commit-tree", "-p", commit, "-m", "By hand", `${commit}^{tree}`);
  fleet.git(repo, "update-ref", `refs/heads/${run.git.branch}`, byHand);
  expect((await fleet.get(`/api/v1/changes/${run.id}`)).check).toBeNull();
});

test("a project's check fails a command once, is kept by follow-ups, and stops a merge", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  await fleet.ok(["project", "add", "app", repo, "--check", "test -e good || exit 3"]);
  const run = await fleet.closed(await fleet.sh("echo ran >> b.txt", { project: "app" }));
  expect(run).toMatchObject({ state: "failed", reason: "check_failed", exit_code: 0 });
  expect(run.check).toMatchObject({ status: "failed", exit_code: 3, rounds: 1, commit: run.git.head });
  expect(fleet.git(repo, "show", `${run.git.branch}:b.txt`)).toBe("ran");
  expect((await fleet.expect(2, ["merge", run.id])).stderr).toContain("its check failed with exit code 3");

  const follow = (code, ...args) => fleet.json(["continue", run.id, "--wait", ...args], code);
  const missing = await follow(1, "--check", "no-such-program", "--", "true");
  expect(missing).toMatchObject({ reason: "check_failed", check: { status: "error", exit_code: 127 } });
  await fleet.expect(2, ["merge", run.id]);
  expect((await fleet.json(["retry", missing.id, "--wait"], 1)).check.command).toBe("no-such-program");
  expect(await follow(0, "--check", "", "--", "true")).toMatchObject({ state: "succeeded", check: null });
  await fleet.expect(2, ["merge", run.id]);
  await fleet.ok(["merge", run.id, "--force"]);
  expect((await fleet.expect(2, ["run", "--check", "true", "--", "true"])).stderr).toContain("--repo");
});

test("finish checks an interactive run", async () => {
  const fleet = await startFleet();
  const body = { command: ["bash", "--norc"], repo: fleet.repo(), check: "cat b.txt; exit 4" };
  const run = await startInteractive(fleet, body);
  await run.send("echo typed$((1+1)) | tee b.txt");
  await run.logged("typed2");
  const closed = await fleet.json(["finish", run.id], 1);
  expect(closed).toMatchObject({ reason: "check_failed", check: { exit_code: 4, commit: closed.git.head } });
  expect(await roundsOf(fleet, run.id)).toMatchObject([{ output: "typed2\n" }]);
});
