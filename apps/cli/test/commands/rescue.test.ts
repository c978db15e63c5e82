import fs from "node:fs";
import path from "node:path";
import { awaitFile, Fleet, isAlive, read, signal, startFleet, until, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";

const byName = ({ checks }) => Object.fromEntries(checks.map((check) => [check.name, check]));

test("with the daemon and tmux frozen, doctor says so and rescue works, and the daemon later keeps the work", async () => {
  const fleet = await startFleet();
  const repo = fleet.repo();
  const { id, pid, git } = await fleet.running(
    await fleet.sh("echo evidence; echo work > new.txt; sleep 300", {
      repo,
      name: "stuck",
      keep_alive: true,
    }),
  );
  await until("it has worked", () => read(path.join(git.workspace, "new.txt")));
  const frozen = [(await fleet.health()).tmux.server_pid, fleet.daemon.pid];
  for (const each of frozen) signal(each, "SIGSTOP");

  const checks = byName(await fleet.json(["doctor"], 1));
  expect(checks.daemon).toMatchObject({
    status: "fail",
    next_step: expect.stringContaining("daemon restart"),
  });
  expect(checks.tmux).toMatchObject({ status: "fail", detail: expect.stringContaining("is stopped") });
  expect(checks["agent store"].detail).toMatch(/^owned/);

  fs.renameSync(fleet.inData("agents-db"), fleet.file("away"));
  expect((await fleet.json(["rescue", "ls"])).runs).toMatchObject([{ id, name: "stuck", alive: true, pid }]);
  expect((await fleet.ok(["rescue", "logs", "stuck"])).stdout).toBe("evidence\n");
  await fleet.expect(2, ["rescue", "kill", "nameless"]);
  await fleet.ok(["rescue", "kill", id]);
  expect(isAlive(pid)).toBe(false);

  fs.renameSync(fleet.file("away"), fleet.inData("agents-db"));
  for (const each of frozen) signal(each, "SIGCONT");
  expect(await fleet.closed(id)).toMatchObject({
    state: "cancelled",
    detail: "cancelled by rescue",
    attempt: 1,
  });
  expect(fleet.git(repo, "show", `${git.branch}:new.txt`)).toBe("work");
});

test("rescue names the runs that it cannot reach on a cluster, and does not call them stopped", async () => {
  const fleet = new Fleet();
  for (const [id, plan] of [
    ["0123456789", {}],
    ["9876543210", { end: { exit: null } }],
  ]) {
    fs.mkdirSync(fleet.inData("runs", id, "attempt-1"), { recursive: true });
    fs.writeFileSync(fleet.inData("runs", id, "attempt-1", "pod.json"), JSON.stringify(plan));
  }
  expect(await fleet.json(["rescue", "ls"])).toEqual({
    runs: [],
    on_cluster: [{ id: "0123456789", name: null }],
  });
  expect((await fleet.ok(["rescue", "ls"])).stderr).toContain("on a cluster (0123456789)");
  expect((await fleet.expect(2, ["rescue", "kill", "0123"])).stderr).toContain("warden.run=0123456789");
});

test("doctor reports the daemon's programs and not the caller's, and a stopped daemon is a failure", async () => {
  const fleet = new Fleet();
  const git = writeScript(fleet.file("theirs", "git"), "echo git version 9.9.9");
  await fleet.start({ PATH: `${path.dirname(git)}:${fleet.env.PATH}` });
  expect(byName(await fleet.json(["doctor"])).git.detail).toBe(`9.9.9 at ${git}`);

  await fleet.stop();
  const checks = byName(await fleet.json(["doctor"], 1));
  expect(checks.daemon.status).toBe("fail");
  expect(checks["agent store"]).toMatchObject({ status: "ok", detail: expect.stringMatching(/^healthy/) });
});

test("reap clears a wedged server however its panes came about, and spares every live run", async () => {
  const fleet = await startFleet();
  const linger = `: > "${fleet.inData("runs")}/$WARDEN_RUN_ID/attempt-1/stop"; ${awaitFile("go")}`;
  const [live, folderless, finished] = await Promise.all(
    ["sleep 300", "sleep 300", linger].map(async (script) => fleet.running(await fleet.sh(script))),
  );
  const pile = Array(12).fill(["new-session", "-d", "exec sleep 300", ";"]).flat();
  await fleet.tmux(...pile, "set", "-gw", "remain-on-exit", "on");
  const { server_pid } = (await fleet.health()).tmux;
  await fleet.crash();
  expect(await fleet.json(["rescue", "reap"])).toMatchObject({ panes: 0, strangers: 12 });

  fleet.touch("go");
  await until("it has finished", () => read(fleet.inData("runs", finished.id, "attempt-1", "exit")));
  for (const { id } of [folderless, finished]) fs.rmSync(fleet.inData("runs", id), { recursive: true });
  signal(server_pid, "SIGSTOP");
  expect((await fleet.ok(["rescue", "reap"])).stdout).toMatch(/^ended 13 panes.*\n.*kill -CONT/);
  expect([live, folderless, finished].map(({ pid }) => isAlive(pid))).toEqual([true, true, false]);

  signal(server_pid, "SIGCONT");
  await fleet.ok(["rescue", "reap"]);
  expect((await fleet.json(["rescue", "ls"])).runs).toMatchObject(
    [live, folderless].map(({ id, pid }) => ({ id, pid, alive: true })),
  );
  await fleet.ok(["rescue", "kill", folderless.id]);
  await fleet.start();
  expect((await fleet.closed(folderless.id)).detail).toBe("cancelled by rescue");
  await until("one pane is left", async () => (await fleet.panes()).length === 1);
});

test("rescue gives the exit code of the work, and not of the runner beside it", async () => {
  const fleet = await startFleet();
  const { id } = await fleet.closed(await fleet.sh("exit 7", { timeout: "1h" }));
  expect((await fleet.json(["rescue", "ls"])).runs).toMatchObject([{ id, alive: false, exit_code: 7 }]);
});
