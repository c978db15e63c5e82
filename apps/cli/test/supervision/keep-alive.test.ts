import fs from "node:fs";
import path from "node:path";
import { lines, processesUnder, read, signal, startFleet, until } from "@warden/test-kit";
import { expect, test } from "vitest";

test("a seat restarts in its workspace, backs off, and fails as a crash loop with its work kept", async () => {
  const fleet = await startFleet({ config: { max_concurrent: 1 } });
  const repo = fleet.repo();
  const seat = await fleet.sh("echo try >> tries; exit 9", { repo, keep_alive: true, max_restarts: 2 });
  const waiting = await fleet.sh("true");

  const run = await fleet.closed(seat);
  expect(run).toMatchObject({ state: "failed", reason: "crash_loop", attempt: 3, exit_code: 9 });
  expect(fleet.git(repo, "show", `${run.git.branch}:tries`)).toBe("try\ntry\ntry");
  const restarts = (await fleet.events(seat)).map(
    ({ data }) => /^restarting in (\w+)/.exec(data.detail)?.[1],
  );
  expect(restarts.filter(Boolean)).toEqual(["1s", "2s"]);
  expect((await fleet.closed(waiting)).started_at >= run.ended_at).toBe(true);
});

test("a killed seat comes back, and a cancelled one does not", async () => {
  const fleet = await startFleet();
  const id = await fleet.sh("echo $$ >> pids; exec sleep 300", { keep_alive: true });
  signal(Number(await until("it starts", () => read(fleet.file("pids")))), "SIGKILL");
  await until("it is back", () => lines(read(fleet.file("pids"))).length === 2);
  await fleet.ok(["cancel", id]);
  expect(await fleet.show(id)).toMatchObject({ state: "cancelled", attempt: 2, max_restarts: 5 });
});

test("a command's own `kill 0` is its exit, and a TERM to every process is an interruption", async () => {
  const fleet = await startFleet();
  const both = (script) => Promise.all([{}, { timeout: "1h" }].map((body) => fleet.sh(script, body)));
  const sleepers = await both("echo up >> started; sleep 300");
  for (const id of await both("trap 'kill 0' EXIT; sleep 300 & echo done")) {
    expect(await fleet.closed(id)).toMatchObject({ state: "failed", exit_code: 143 });
  }

  await until("both are at work", () => lines(read(fleet.file("started"))).length === 2);
  await fleet.crash();
  for (const pid of processesUnder(fleet.dir)) signal(pid, "SIGTERM");
  await until("all have ended", () => processesUnder(fleet.dir).length === 0);
  await fleet.start();
  for (const id of sleepers) await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
});

test("after a reboot seats restart, and other runs are interrupted and resume at intervals with their files", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  const work = "test -e half && exit 0; echo kept > half; sleep 300";
  const [seat, ...ids] = await Promise.all(
    [true, false, false].map((keep_alive) => fleet.sh(work, { repo, keep_alive })),
  );
  for (const id of [seat, ...ids]) {
    const { git } = await fleet.running(id);
    await until("it has worked", () => read(path.join(git.workspace, "half")));
  }
  await fleet.reboot();

  expect(await fleet.closed(seat)).toMatchObject({ state: "succeeded", attempt: 2 });
  for (const id of ids) await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
  expect((await fleet.get("/api/v1/queue")).active).toBe(0);
  await fleet.ok(["resume", "--all"]);
  const starts = [];
  for (const id of ids) {
    const { git, ...run } = await fleet.closed(id);
    expect(run).toMatchObject({ state: "succeeded", attempt: 2 });
    expect(fleet.git(repo, "show", `${git.branch}:half`)).toBe("kept");
    starts.push((await fleet.events(id)).findLast(({ data }) => data.state === "starting").time);
  }
  expect(
    Date.parse(starts.sort()[1]) -
      Date.parse((await fleet.events(ids[0])).findLast(({ data }) => data.state === "queued").time),
  ).toBeGreaterThan(500);
  expect(fs.readdirSync(fleet.inData("workspaces"))).toEqual([]);
});
