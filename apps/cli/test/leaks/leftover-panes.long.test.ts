import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { awaitFile, isAlive, read, signal, startFleet, until, untilGone } from "@warden/test-kit";
import { expect, test } from "vitest";

test("rescue reap clears 1,000 leftover panes under a stopped server, and a live run goes on", {
  timeout: 400_000,
}, async () => {
  const fleet = await startFleet({ config: { max_concurrent: 1001, tmux: { max_panes: 1100 } } });
  const live = await fleet.running(await fleet.sh(`${awaitFile("go")}; echo done`));
  // A pane lingers after its work if a stop has begun, and whoever began it dies. These begin their own.
  const gate = fleet.file("gate");
  execFileSync("mkfifo", [gate]);
  const linger = ': > "$0/$WARDEN_RUN_ID/attempt-1/stop"; read -r _ < gate';
  const holder = fs.openSync(gate, "r+");
  const runs = await fleet.batch(Array(1000).fill({ command: ["sh", "-c", linger, fleet.inData("runs")] }));
  const running = () => fleet.get("/api/v1/runs?state=running&limit=0");
  await until("all are running", async () => (await running()).total === 1001, 300_000);
  const { server_pid } = (await fleet.health()).tmux;
  await fleet.crash();
  fs.writeSync(holder, "\n".repeat(1000));
  for (const { id } of runs)
    await until("it has finished", () => read(fleet.inData("runs", id, "attempt-1", "exit")));
  fs.closeSync(holder);
  signal(server_pid, "SIGSTOP");

  const finished = (await fleet.json(["rescue", "ls"])).runs.filter(({ alive }) => !alive);
  expect(finished.filter(({ pid }) => isAlive(pid))).toHaveLength(1000);
  expect(await fleet.json(["rescue", "reap"])).toMatchObject({ panes: 1000, processes: 1000, strangers: 0 });
  expect(finished.filter(({ pid }) => isAlive(pid))).toEqual([]);

  fleet.touch("go");
  await untilGone(live.pid);
  expect((await fleet.ok(["rescue", "logs", live.id])).stdout).toBe("done\n");
});
