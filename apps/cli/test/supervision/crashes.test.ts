import { spawn } from "node:child_process";
import fs from "node:fs";
import {
  awaitFile,
  Fleet,
  isAlive,
  lines,
  read,
  signal,
  startFleet,
  until,
  untilGone,
} from "@warden/test-kit";
import { expect, onTestFinished, test } from "vitest";

test("a run that ends while the daemon is dead keeps its output, outcome and time", async () => {
  const fleet = await startFleet();
  const { id, pid } = await fleet.running(
    await fleet.sh(`echo before; ${awaitFile("go")}; echo after; exit 7`),
  );
  await fleet.crash();
  fleet.touch("go");
  await untilGone(pid);
  await fleet.start();

  const run = await fleet.closed(id);
  expect(run.exit_code).toBe(7);
  expect(run.ended_at < fleet.daemon.started_at).toBe(true);
  expect(await fleet.logs(id)).toBe("before\nafter\n");
});

test("a timeout holds while the daemon is dead", async () => {
  const fleet = await startFleet();
  const id = await fleet.sh("sleep 300", { timeout: "2s" });
  const { pid } = await fleet.when(id, "has started", (run) => run.pid);
  await fleet.crash();
  await untilGone(pid);
  await fleet.start();
  expect(await fleet.closed(id)).toMatchObject({ state: "failed", reason: "timed_out" });
});

test("every acknowledged run executes once through crashes, with each transition once in its events and the feed", async () => {
  const fleet = await startFleet({ config: { max_concurrent: 4 } });
  const numbers = [...Array(60).keys()];
  const runs = await fleet.batch(
    numbers.map((n) => ({ command: ["sh", "-c", `echo ${n} >> ran; sleep 0.1`] })),
  );
  const ran = () => lines(read(fleet.file("ran"))).map(Number);
  for (const count of [1, 10, 20, 30, 45]) {
    await until(`${count} have run`, () => ran().length >= count);
    await fleet.crash();
    await fleet.start();
  }
  await fleet.ok(["wait", "--all"]);

  expect(ran().sort((a, b) => a - b)).toEqual(numbers);
  const life = ["queued", "starting", "running", "finishing", "succeeded"];
  const { entries } = await fleet.get("/api/v1/feed");
  expect(entries.map(({ seq }) => seq)).toEqual(entries.map((_, index) => index + 1));
  for (const { id } of runs) {
    expect(entries.filter(({ run_id }) => run_id === id).map(({ data }) => data.state)).toEqual(life);
    expect((await fleet.events(id)).map(({ seq, data }) => [seq, data.state])).toEqual(
      life.map((state, n) => [n + 1, state]),
    );
  }
  expect(await fleet.panes()).toEqual([]);
  expect(fs.readdirSync(fleet.inData("environments"))).toEqual([]);
});

test("followers carry on across a crash, with no gap or repeat", async () => {
  const fleet = await startFleet();
  const script = `echo one; ${awaitFile("go")}; echo two`;
  const follower = fleet.spawn(["run", "--name", "job", "--follow", "--", "sh", "-c", script]);
  await until("it has printed", () => follower.stdout === "one\n");
  const events = fleet.spawn(["events", "job", "--follow", "--json"]);
  await until("the events are followed", () => events.stdout.includes("running"));
  await fleet.crash();
  fleet.touch("go");
  await fleet.start();

  expect(await follower.done).toMatchObject({ code: 0, stdout: "one\ntwo\n" });
  expect(lines((await events.done).stdout).map((line) => JSON.parse(line).seq)).toEqual([1, 2, 3, 4, 5]);
});

test("a cancel that the daemon died in the middle of is carried through", async () => {
  const fleet = await startFleet();
  const id = await fleet.sh("trap 'touch asked' TERM; touch ready; while :; do sleep 0.1; done");
  await until("it is ready", () => fs.existsSync(fleet.file("ready")));
  const cancel = fleet.spawn(["cancel", id, "--grace", "2s"]);
  await until("it is asked to stop", () => fs.existsSync(fleet.file("asked")));
  await fleet.crash();
  await cancel.done;
  await fleet.start();
  expect((await fleet.closed(id)).state).toBe("cancelled");
});

test("a second daemon is refused, and leaves an audit line", async () => {
  const fleet = await startFleet();
  expect((await fleet.ok(["daemon", "status", "--addr", "127.0.0.1:0"])).stderr).toContain(
    "--addr has no effect",
  );
  for (const args of [["daemon"], ["daemon", "start"]]) {
    const { stderr } = await fleet.expect(6, [...args, "--addr", "127.0.0.1:0"]);
    expect(stderr).toContain(
      `owned by another warden process (pid ${fleet.daemon.pid}, lock file ${fleet.data}/.agents-store.lock)`,
    );
    expect(stderr).toMatch(/^next step: .*do not delete the lock file$/m);
  }
  const audit = lines(read(fleet.inData("audit.log"))).map((line) => JSON.parse(line));
  expect(audit).toMatchObject([{ audit: true, action: "daemon_start" }, { action: "daemon_start" }]);
  expect((await fleet.ok(["daemon", "start"])).stdout).toContain("was running already");
});

test("a recorded pid that now belongs to another process blocks nothing, and that process gets no signal", async () => {
  const fleet = await startFleet();
  await fleet.ok(["queue", "pause"]);
  const id = await fleet.sh("touch ran");
  const { server_pid } = (await fleet.health()).tmux;
  signal(server_pid, "SIGSTOP");
  await fleet.ok(["queue", "resume"]);
  const attempt = fleet.inData("runs", id, "attempt-1");
  await until("its launch is ready", () => fs.existsSync(`${attempt}/launch.sh`));
  await fleet.crash();

  const bystander = spawn("sleep", ["300"], { detached: true });
  onTestFinished(() => void bystander.kill("SIGKILL"));
  const bootId = read("/proc/sys/kernel/random/boot_id").trim();
  // The claim of an earlier holder of that pid: the same but for its start time.
  fs.writeFileSync(`${attempt}/claim`, `${bootId} ${bystander.pid} ${read("/proc/1/stat")}`);
  fs.writeFileSync(
    fleet.inData(".agents-store.lock"),
    JSON.stringify({ pid: bystander.pid, action: "daemon_start" }),
  );
  signal(server_pid, "SIGCONT");

  expect((await fleet.stop()).stdout).toBe("the daemon was not running\n");
  await fleet.start();
  await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
  await fleet.ok(["cancel", id]);
  expect(isAlive(bystander.pid)).toBe(true);
  expect(fs.existsSync(fleet.file("ran"))).toBe(false);
});

test("runs outlive the daemon's whole process group, and a frozen daemon can be replaced", async () => {
  const fleet = new Fleet();
  await fleet.start();
  const { id, pid } = await fleet.running(await fleet.sh("sleep 300"));
  process.kill(-fleet.daemon.pid, "SIGKILL");
  await untilGone(fleet.daemon.pid);
  await fleet.start();
  signal(fleet.daemon.pid, "SIGSTOP");
  fleet.daemon = await fleet.json(["daemon", "restart"]);
  expect(await fleet.show(id)).toMatchObject({ state: "running", activity: "working", pid, attempt: 1 });
});
