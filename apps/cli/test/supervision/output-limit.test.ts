import fs from "node:fs";
import {
  awaitFile,
  Fleet,
  isAlive,
  onSmallDisk,
  signal,
  startFleet,
  untilGone,
  writeScript,
} from "@warden/test-kit";
import { expect, test } from "vitest";

test("a run that writes past max_log_size fails as output_limit, with every byte kept", async () => {
  const fleet = await startFleet({ config: { max_log_size: "10K" } });
  const scripts = [
    "head -c 10240 /dev/zero",
    "head -c 20000 /dev/zero",
    "head -c 20000 /dev/zero; sleep 300",
  ];
  const ids = await Promise.all([
    ...scripts.map((script) => fleet.sh(script)),
    fleet.sh(scripts[2], { keep_alive: true }),
  ]);
  const outcomes = ids.map(async (id) => {
    const { state, reason, attempt } = await fleet.closed(id);
    return [state, reason, attempt, (await fleet.logs(id)).length];
  });
  expect(await Promise.all(outcomes)).toEqual([
    ["succeeded", null, 1, 10240],
    ...Array(3).fill(["failed", "output_limit", 1, 20000]),
  ]);
});

test("max_log_size holds with no daemon", async () => {
  const fleet = await startFleet({ config: { max_log_size: "10K" } });
  const flood = `${awaitFile("go")}; head -c 20000 /dev/zero; sleep 300`;
  const [quiet, ...loud] = await Promise.all(
    [fleet.sh(awaitFile("end")), fleet.sh(flood), fleet.sh(flood, { timeout: "1h", keep_alive: true })].map(
      async (id) => fleet.running(await id),
    ),
  );
  await fleet.crash();
  fleet.touch("go");
  for (const { pid } of loud) await untilGone(pid);
  expect(isAlive(quiet.pid)).toBe(true);
  fleet.touch("end");

  await fleet.start();
  for (const { id } of loud)
    expect(await fleet.closed(id)).toMatchObject({ reason: "output_limit", attempt: 1 });
  expect((await fleet.closed(quiet.id)).state).toBe("succeeded");
});

test("a flood is stopped near the limit while the daemon is frozen, whatever writes its log", async () => {
  const fleet = new Fleet();
  await onSmallDisk(fleet, { megabytes: 400, config: { max_log_size: "1M" } });
  await fleet.start();
  const said = { type: "assistant", message: { content: [{ type: "text", text: "y".repeat(1000) }] } };
  writeScript(fleet.file("bin", "claude"), `${awaitFile("go")}; yes '${JSON.stringify(said)}'`);
  const flood = `${awaitFile("go")}; yes`;
  const ids = await Promise.all([
    fleet.sh(flood),
    fleet.sh(`trap '' TERM PIPE; ${flood}; sleep 300`),
    fleet.sh(`${awaitFile("go")}; setsid yes`),
    fleet.sh(`trap '' TERM; ${flood}`, { timeout: "1h" }),
    fleet.sh(flood, { interactive: true }),
    fleet.sh(flood, { runtime: "bwrap" }),
    fleet.post({ prompt: "work" }),
  ]);
  const runs = await Promise.all(ids.map((id) => fleet.running(id)));
  signal(fleet.daemon.pid, "SIGSTOP");
  fleet.touch("go");
  for (const { pid } of runs) await untilGone(pid);
  for (const { id, interactive } of runs) {
    const { size } = fs.statSync(fleet.inData("runs", id, interactive ? "terminal.log" : "output.log"));
    expect(size / 2 ** 20).toBeGreaterThan(1);
    expect(size / 2 ** 20).toBeLessThan(1.33);
  }

  signal(fleet.daemon.pid, "SIGCONT");
  for (const id of ids)
    expect(await fleet.closed(id)).toMatchObject({ state: "failed", reason: "output_limit" });
});

test("the limit covers all of a run's attempts, and many small writes are all kept below it", async () => {
  const fleet = await startFleet({ config: { max_log_size: "100K" } });
  const trickle = await fleet.sh("for n in $(seq 30); do echo $n; sleep 0.01; done");
  const crashing = await fleet.sh("head -c 60000 /dev/zero; exit 1", { keep_alive: true });
  expect((await fleet.closed(trickle)).state).toBe("succeeded");
  expect(await fleet.logs(trickle)).toBe(Array.from({ length: 30 }, (_, n) => `${n + 1}\n`).join(""));
  expect(await fleet.closed(crashing)).toMatchObject({ reason: "output_limit", attempt: 2 });
  expect(await fleet.logs(crashing)).toHaveLength(120_000);
});
