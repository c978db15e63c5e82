import { awaitFile, lines, read, signal, startFleet, until, untilGone, writeScript } from "@warden/test-kit";
import { expect, test } from "vitest";

const init = (id) => `echo '{"type":"system","subtype":"init","session_id":"'${id}'"}'`;

test("a seat that spends $1 and crashes stops at its cap, each time in its latest conversation", async () => {
  const fleet = await startFleet();
  writeScript(
    fleet.file("bin", "claude"),
    `echo "$*" >> calls; n=$(($(wc -l < calls)))
    ${init("first-$n")}; ${init("cleared-$n")}
    echo '{"type":"result","total_cost_usd":1}'; ${init("cleared-$n")}
    [ $n != 2 ] || ${awaitFile("go")}
    exit 1`,
  );
  const id = await fleet.post({ prompt: "work", keep_alive: true, max_usd: 3 });
  const { pid } = await fleet.when(id, "has spent $2", ({ cost_usd }) => cost_usd === 2);
  await fleet.crash();
  fleet.touch("go");
  await untilGone(pid);
  await fleet.start();

  expect(await fleet.closed(id)).toMatchObject({ reason: "budget_exceeded", cost_usd: 3, attempt: 3 });
  const resumed = lines(read(fleet.file("calls"))).map((call) => /--resume=(\S+)/.exec(call)?.[1]);
  expect(resumed).toEqual([undefined, "cleared-1", "cleared-2"]);
});

test("an agent's timeout holds with the daemon dead, headless and in a terminal", async () => {
  const fleet = await startFleet();
  writeScript(fleet.file("bin", "claude"), `${init("s")}; sleep 100`);
  const post = (interactive) => fleet.post({ prompt: "work", timeout: "4s", keep_alive: true, interactive });
  const ids = [await post(false), await post(true)];
  const runs = await Promise.all(ids.map((id) => fleet.when(id, "has started", ({ pid }) => pid)));
  await fleet.crash();
  for (const { pid } of runs) await untilGone(pid);
  await fleet.start();
  for (const id of ids) expect(await fleet.closed(id)).toMatchObject({ reason: "timed_out", attempt: 1 });
});

test("the time that a killed attempt had used is not given back", async () => {
  const fleet = await startFleet();
  writeScript(fleet.file("bin", "claude"), `${init("s")}; sleep 100`);
  const { id, pid } = await fleet.running(
    await fleet.post({ prompt: "work", timeout: "100s", keep_alive: true }),
  );
  const file = (attempt, name) => fleet.inData("runs", id, `attempt-${attempt}`, name);
  await until("some time is used", () => read(file(1, "status.json")).includes("ranMs"));
  signal(pid, "SIGKILL");
  await fleet.when(id, "runs again", ({ attempt, state }) => attempt === 2 && state === "running");
  const { limits, spentMs } = JSON.parse(read(file(2, "task.json")));
  expect(limits.timeoutMs).toBeLessThan(99_100);
  // Their sum is what the runner quotes if the time runs out.
  expect(limits.timeoutMs + spentMs).toBe(100_000);
});
