import { awaitFile, isAlive, processesUnder, readProc, startFleet, until, untilGone } from "@warden/test-kit";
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

test("max_log_size holds with no daemon, and what holds it ends with the last run", async () => {
  const fleet = await startFleet({ config: { max_log_size: "10K" } });
  const flood = `${awaitFile("go")}; head -c 20000 /dev/zero; sleep 300`;
  const [quiet, ...loud] = await Promise.all(
    [fleet.sh(awaitFile("end")), fleet.sh(flood), fleet.sh(flood, { timeout: "1h", keep_alive: true })].map(
      async (id) => fleet.running(await id),
    ),
  );
  const deputies = () =>
    processesUnder(fleet.dir).filter((pid) => readProc(pid, "cmdline").includes("deputy.js"));
  expect(deputies()).toHaveLength(1);
  await fleet.crash();
  fleet.touch("go");
  for (const { pid } of loud) await untilGone(pid);
  expect(isAlive(quiet.pid)).toBe(true);
  fleet.touch("end");
  await until("the deputy has ended", () => deputies().length === 0);

  await fleet.start();
  for (const { id } of loud)
    expect(await fleet.closed(id)).toMatchObject({ reason: "output_limit", attempt: 1 });
  expect((await fleet.closed(quiet.id)).state).toBe("succeeded");
});
