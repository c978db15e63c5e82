import fs from "node:fs";
import path from "node:path";
import { LAUNCHER, startFleet, until, withAgents } from "@warden/test-kit";
import { expect, test } from "vitest";
import { connect } from "../commands/mcp-client.ts";
import { testPrograms } from "../runtimes/boxed.ts";
import { RUNTIMES, withRepo } from "../work/support.ts";

test("several agents take one task, and their tag is waited for", async () => {
  const { fleet, repo } = await withAgents();
  const options = ["--repo", repo, "--name", "try", "--permissions", "all"];
  await fleet.expect(2, ["run", ...options, "--agents", "claude,nobody", "SCRIPT:edit"]);
  const { runs } = await fleet.json(["run", ...options, "--agents", "claude, pi", "SCRIPT:edit"]);
  const waited = await fleet.json(["wait", "--tag", runs[0].tags[0]]);
  expect(waited.runs.map(({ name, state }) => `${name} ${state}`)).toEqual([
    "try-claude succeeded",
    "try-pi succeeded",
  ]);
  expect((await fleet.get("/api/v1/runs")).total).toBe(2);
});

test("a repeated request gives the same plan, and a tick fires a whole plan once", async () => {
  const { fleet, repo } = await withAgents();
  await fleet.ok(["queue", "pause"]);
  const body = { repo, tasks: "- a: One\n- Two (after a)" };
  const ask = async (): Promise<unknown> => {
    const reply = await fleet.api("/api/v1/plans", { body, headers: { "idempotency-key": "once" } });
    return (await reply.json()).runs.map(({ id }) => id);
  };
  expect(await ask()).toEqual(await ask());

  const run = { repo, prompt: "Go", agents: ["claude", "pi"] };
  await fleet.api("/api/v1/schedules", { body: { name: "often", cron: "* * * * * *", run } });
  await until("a tick is skipped", async () => (await fleet.get("/api/v1/schedules/often")).skips > 0);
  expect((await fleet.get("/api/v1/runs")).total).toBe(4);
  expect((await (await fleet.api("/api/v1/store/verify", { body: {} })).json()).healthy).toBe(true);
});

test("`wait --tag` leaves out what was retried, and `ls --since` what ended earlier", async () => {
  const fleet = await startFleet();
  const failed = await fleet.closed(await fleet.sh("test -e fixed", { tag: "t" }));
  const open = await fleet.sh("sleep 300");
  await fleet.expect(1, ["wait", "--tag", "t"]);
  fleet.touch("fixed");
  const again = await fleet.json(["retry", failed.id]);
  await fleet.ok(["wait", "--tag", "t"]);
  const listed = async (...args: string[]): Promise<string[]> =>
    (await fleet.json(["ls", "--since", ...args])).runs.map(({ id }) => id);
  expect(await listed("1h")).toEqual([open, again.id, failed.id]);
  expect(await listed("1h", "--state", "failed")).toEqual([failed.id]);
  expect(await listed("1ms")).toEqual([open]);
});

test("over MCP, a plan is dispatched, and any or all of several runs are waited for", async () => {
  const { fleet, repo } = await withAgents();
  const { call, failure } = await connect(fleet);
  const { tag } = await call("dispatch_plan", { repo, tasks: "- a: SCRIPT:hello\n- SCRIPT:hello (after a)" });
  expect(await call("wait_for_runs", { tag })).toMatchObject({
    runs: [{ state: "succeeded" }, { state: "succeeded" }],
    timed_out: false,
  });
  const ids = [await fleet.sh("sleep 300"), await fleet.sh("sleep 1")];
  expect(await call("wait_for_runs", { ids, until: "any" })).toMatchObject({
    runs: [{ id: ids[1], state: "succeeded" }, { id: ids[0] }],
    timed_out: false,
  });
  expect((await call("wait_for_runs", { ids, timeout: "200ms" })).timed_out).toBe(true);
  expect(await failure("merge_child", { id: "a" })).toContain("is for a run that has a workspace");
});

test.each(RUNTIMES)("in %s, a run merges its own children into its workspace", async (runtime) => {
  const files = { "parent.cjs": fs.readFileSync(path.join(import.meta.dirname, "parent.cjs"), "utf8") };
  const installation = path.resolve(LAUNCHER, "../..");
  const config = { sandbox: { read_only: [...testPrograms(), installation] } };
  const { fleet, repo, ran, changed, show, keptOf } = await withRepo(files, { config });
  const other = await ran("commit theirs 1");
  const command = [process.execPath, "parent.cjs", LAUNCHER, other.id];
  const parent = await fleet.closed(await fleet.post({ repo, runtime, command }));
  expect((await fleet.logs(parent.id)).trim().split("\n")).toEqual([
    "merged",
    "already_merged",
    "merged",
    "conflict a.txt",
    expect.stringContaining("names no child"),
  ]);
  expect(parent).toMatchObject({ state: "succeeded", warnings: [] });
  expect([changed(parent), keptOf(parent)]).toEqual([["a.txt", "next", "own"], []]);
  expect(show(`${parent.git.branch}:a.txt`)).toBe("both");
});
