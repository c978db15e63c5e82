import fs from "node:fs";
import { Fleet, filesIn, lines, processesUnder, read, readProc, signal, until } from "@warden/test-kit";
import fc from "fast-check";
import { expect, test } from "vitest";

const RUNS = 2000;
const FAULTS = 12;

const descriptorsOf = (pid) =>
  fs.readdirSync(`/proc/${pid}/fd`).map((fd) => {
    try {
      return fs.readlinkSync(`/proc/${pid}/fd/${fd}`);
    } catch {
      return "";
    }
  });

test("2,000 runs each execute once through killed daemons and a stopped tmux, and leave nothing", {
  timeout: 500_000,
}, async () => {
  const fleet = new Fleet({ config: { max_concurrent: 8, tmux: { timeout: "1s" } } });
  fleet.env.TMPDIR = fleet.file("tmp");
  fs.mkdirSync(fleet.env.TMPDIR);
  await fleet.start();
  await fleet.check("sight", "ok");
  const { server_pid } = (await fleet.health()).tmux;
  const serverDescriptors = descriptorsOf(server_pid).length;
  const runs = await fleet.batch(Array(RUNS).fill({ command: ["sh", "-c", "echo $WARDEN_RUN_ID >> done"] }));
  const executed = () => lines(read(fleet.file("done")));

  const fault = fc.record({
    kill: fc.boolean(),
    freeze: fc.boolean(),
    after: fc.integer({ min: 0, max: RUNS - 100 }),
  });
  const faults = fc.sample(
    fault.filter(({ kill, freeze }) => kill || freeze),
    { seed: 4, numRuns: FAULTS, unbiased: true },
  );
  for (const { kill, freeze, after } of faults.sort((a, b) => a.after - b.after)) {
    await until(`${after} have run`, () => executed().length >= after, 200_000);
    if (freeze) signal(server_pid, "SIGSTOP");
    if (kill) {
      await fleet.crash();
      await fleet.start();
    }
    if (freeze) {
      await fleet.check("sight", "fail");
      signal(server_pid, "SIGCONT");
    }
  }

  const total = async (state) => (await fleet.get(`/api/v1/runs?state=${state}&limit=0`)).total;
  await until("all are closed", async () => (await total("open")) === 0, 200_000);
  expect(await total("succeeded")).toBe(RUNS);
  expect(executed().sort()).toEqual(runs.map(({ id }) => id).sort());

  await until("no pane is left", async () => (await fleet.panes()).length === 0);
  expect((await fleet.check("leaks", "ok")).detail).toMatch(
    /^0 panes, 0 processes, 0 workspaces, 2000 run folders/,
  );
  await until("tmux has closed its descriptors", () => descriptorsOf(server_pid).length <= serverDescriptors);
  const { pid } = fleet.daemon;
  expect(descriptorsOf(pid).filter((target) => target.includes("/runs/"))).toEqual([]);
  expect(descriptorsOf(pid).length).toBeLessThan(100);
  const watches = fs
    .readdirSync(`/proc/${pid}/fdinfo`)
    .filter((fd) => /^inotify/m.test(readProc(pid, `fdinfo/${fd}`)));
  expect(watches).toEqual([]);

  await fleet.stop();
  await until("no process is left", () => processesUnder(fleet.dir).length === 0);
  expect(fs.readdirSync(fleet.env.TMPDIR)).toEqual([]);
  // The copy of the program that the daemon runs from has modules with "environment" in their names.
  const isLeftOver = (file) => /\.tmp$|\.verify-|environment(?!\.js$)/.test(file);
  expect(filesIn(fleet.data).filter(isLeftOver)).toEqual([]);
});
