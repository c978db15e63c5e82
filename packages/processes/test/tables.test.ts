import { execFileSync, spawn } from "node:child_process";
import { isAlive, killProcessesUnder, lines, read, scratchDir, signal, until } from "@warden/test-kit";
import { describe, expect, onTestFinished, test } from "vitest";
import {
  findProcess,
  identityOf,
  killTree,
  markFor,
  shellMark,
  shellQuote,
  signalProcess,
} from "../src/index.ts";
import { procTable } from "../src/proc-table.ts";
import { psTable } from "../src/ps-table.ts";

function start(script) {
  const dir = scratchDir();
  onTestFinished(() => killProcessesUnder(dir));
  const mark = markFor(dir);
  const { pid } = spawn("/bin/sh", ["-c", `${shellMark(mark)}; ${script}`], {
    cwd: dir,
    detached: true,
    stdio: "ignore",
  });
  const noted = (count) =>
    until(
      `${count} lines are noted`,
      () => lines(read(`${dir}/notes`)).length === count && lines(read(`${dir}/notes`)),
    );
  return { pid, mark, noted };
}

describe.each([
  ["/proc", procTable()],
  ["ps", psTable()],
])("%s", (_name, table) => {
  test("a shell and the table agree on its identity, which another start time or boot does not match", async () => {
    const { pid, noted } = start(`${table.shellStartTime}; echo "$started" > notes; sleep 300`);
    const [started] = await noted(1);
    const identity = { bootId: table.bootId(), pid, startTime: table.parseStartTime(started) };
    expect(identityOf(table, await table.inspect(pid))).toEqual(identity);

    for (const stale of [{ startTime: "1" }, { bootId: "another" }]) {
      expect(await findProcess(table, { ...identity, ...stale })).toBe(null);
      await signalProcess(table, { ...identity, ...stale }, "SIGKILL");
    }
    signal(pid, "SIGSTOP");
    await until("it is seen to be stopped", async () => (await table.inspect(pid)).stopped);
  });

  test("a kill ends those that ignore TERM, left the session or lost their parent, and no one else", async () => {
    const stubborn = `sh -c 'trap "" TERM HUP; echo $$ >> notes; while :; do sleep 1; done'`;
    const { pid, mark, noted } = start(`${stubborn} & setsid ${stubborn} & (setsid ${stubborn} &); wait`);
    const bystander = start("sleep 300");
    const pids = [pid, ...(await noted(3)).map(Number)];

    await killTree(table, { mark, roots: [identityOf(table, await table.inspect(pid))] }, { graceMs: 50 });
    expect(pids.filter(isAlive)).toEqual([]);
    expect(await table.inspect(pid)).toBe(null);
    expect(isAlive(bystander.pid)).toBe(true);
  });
});

test("quoted text stays text in sh", () => {
  const text = `it's "$(false)" \`x\` \\ * ; \n 🙂`;
  expect(execFileSync("/bin/sh", ["-c", `printf %s ${shellQuote(text)}`], { encoding: "utf8" })).toBe(text);
});

test("the quick look at a young mark finds a process that got away, and has no answer for an old one", async () => {
  const table = procTable();
  const looks = await until("the machine has used few enough pids meanwhile", async () => {
    const { pid, mark, noted } = start("(setsid sh -c 'echo $$ >> notes; exec sleep 300' &)");
    const escaped = Number((await noted(1))[0]);
    await until("its starter is gone", () => !isAlive(pid));
    // A start time in the future keeps it young, however slow this test is.
    const first = { bootId: table.bootId(), pid, startTime: String(Number.MAX_SAFE_INTEGER) };
    const alive = table.isMarkAlive(mark, first);
    signal(escaped, "SIGKILL");
    await until("it is gone", () => !isAlive(escaped));
    const gone = table.isMarkAlive(mark, first);
    const old = table.isMarkAlive(mark, { ...first, startTime: "-100000000" });
    return alive !== null && gone !== null && { alive, gone, old };
  });
  expect(looks).toEqual({ alive: true, gone: false, old: null });
});
