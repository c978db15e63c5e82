import fs from "node:fs";
import {
  awaitFile,
  isAlive,
  lines,
  processesUnder,
  read,
  readProc,
  signal,
  startFleet,
  until,
  untilGone,
} from "@warden/test-kit";
import { expect, test } from "vitest";
import { sees } from "./sees.ts";

const QUICK_TMUX = { config: { tmux: { timeout: "500ms" }, max_concurrent: 60 } };

const tmuxProcesses = (fleet, role) =>
  processesUnder(fleet.dir).filter((pid) => readProc(pid, "comm") === `tmux: ${role}\n`);

test("an error, nothing, a malformed row or a short list fails sight with the cause, and no run is touched", async () => {
  const fleet = await startFleet();
  const before = await fleet.running(await fleet.sh("sleep 300", { keep_alive: true }));
  const answers = [
    ["no-such-command", /unknown command/],
    ["list-panes -f 0", /listed 0 panes, and not the one that is always there/],
    ["display-message -p", /in a form it was not asked for/],
    ["list-panes -f '#{m:*sentinel,#{session_name}}'", /does not list 1 run that the process table shows/],
  ];
  for (const [alias, cause] of answers) {
    await fleet.tmux("set", "-s", "command-alias[100]", `list-panes=${alias}`);
    await until(`sight fails with ${cause}`, async () =>
      cause.test((await fleet.check("sight", "fail")).detail),
    );
    expect((await fleet.api("/readyz")).status).toBe(503);
    expect(await fleet.show(before.id)).toMatchObject({ state: "running", activity: "unknown" });
    await fleet.tmux("set", "-su", "command-alias[100]");
    await sees(fleet, 1);
  }
  expect(await fleet.show(before.id)).toEqual(before);
});

test("a stopped server gets one probe, takes nothing else with it, and each queued run then starts once", async () => {
  const fleet = await startFleet(QUICK_TMUX);
  const [doomed, chatty] = await fleet.batch([
    { command: ["sleep", "300"] },
    { command: ["sh", "-c", `${awaitFile("go")}; seq 200000`] },
    ...Array(48).fill({ command: ["sleep", "300"] }),
  ]);
  const { server_pid } = await sees(fleet, 50);
  const scansSoFar = async () =>
    lines(await fleet.tmux("show-messages")).filter((line) => /list-panes/.test(line)).length;
  const scans = await scansSoFar();
  signal(server_pid, "SIGSTOP");

  const late = await fleet.sh("echo once >> late");
  await fleet.check("sight", "fail");
  const queued = await fleet.sh("echo once >> queued");
  expect(await fleet.show(queued)).toMatchObject({ state: "queued", waiting_for: "runtime" });
  expect((await fleet.health()).tmux.seen).toBe(null);

  fleet.touch("go");
  expect((await fleet.closed(chatty.id)).state).toBe("succeeded");
  expect((await fleet.ok(["logs", chatty.id, "--tail", "1"])).stdout).toBe("200000\n");
  const { pid } = await fleet.show(doomed.id);
  await fleet.ok(["cancel", doomed.id]);
  expect(isAlive(pid)).toBe(false);
  expect((await fleet.ok(["ls"])).stdout).toMatch(/unknown/);
  const { checks } = await fleet.json(["doctor"], 1);
  expect(checks.find(({ name }) => name === "tmux").next_step).toContain(`kill -CONT ${server_pid}`);

  // Twenty deadlines, as a minute is at the default. Each of these reports asks for a scan.
  await until("it has long been silent", async () =>
    /for [1-9]\ds/.test((await fleet.check("tmux", "fail")).detail),
  );
  expect(tmuxProcesses(fleet, "client")).toHaveLength(1);

  signal(server_pid, "SIGCONT");
  for (const id of [late, queued]) expect((await fleet.closed(id)).state).toBe("succeeded");
  expect((await scansSoFar()) - scans).toBeLessThan(15);
  expect(read(fleet.file("late")) + read(fleet.file("queued"))).toBe("once\nonce\n");
  await sees(fleet, 48);
});

test("a deleted socket comes back: one server, three runs", async () => {
  const fleet = await startFleet();
  await fleet.batch(Array(2).fill({ command: ["sleep", "300"] }));
  const { socket, server_pid } = await sees(fleet, 2);
  fs.rmSync(socket);
  await fleet.sh("sleep 300");
  await sees(fleet, 3);

  await fleet.stop();
  fs.rmSync(socket);
  await fleet.start();
  await sees(fleet, 3);
  expect(tmuxProcesses(fleet, "server")).toEqual([server_pid]);
  expect(await fleet.panes()).toHaveLength(3);
});

test("a run that outlives a killed server stays running, and sight warns", async () => {
  const fleet = await startFleet();
  const { id } = await fleet.running(await fleet.sh(`${awaitFile("go")}; echo done`, { keep_alive: true }));
  const { server_pid } = await sees(fleet, 1);
  signal(server_pid, "SIGKILL");
  await untilGone(server_pid);

  expect((await fleet.check("sight", "warn")).detail).toBe(`1 run goes on with no pane: ${id}`);
  await sees(fleet, 0);
  expect((await fleet.closed(await fleet.sh("true"))).state).toBe("succeeded");
  fleet.touch("go");
  expect(await fleet.closed(id)).toMatchObject({ state: "succeeded", attempt: 1 });
  expect(await fleet.logs(id)).toBe("done\n");
});

test("a second window in a run's session does not blind, and a dead pane does not vouch for its run", async () => {
  const fleet = await startFleet();
  const { id, pid } = await fleet.running(await fleet.sh("exec sleep 300"));
  await fleet.tmux("set", "-gw", "remain-on-exit", "on");
  await fleet.tmux("new-window", "-d", "-t", `=run-${id}-1:`, "sleep 300");
  await until("it has been counted", async () =>
    (await fleet.health()).checks.some(({ detail }) => detail.startsWith("2 panes")),
  );
  await sees(fleet, 1);
  signal(pid, "SIGKILL");
  await fleet.when(id, "is interrupted", ({ state }) => state === "interrupted");
});
