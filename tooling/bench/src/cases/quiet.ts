import { setTimeout as sleep } from "node:timers/promises";
import { systemTable } from "@warden/processes";
import type { HealthReport } from "@warden/protocol";
import { millisecondsOf, until } from "../measure.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { cpuMillisecondsOf } from "../usage.ts";
import { Warden } from "../warden.ts";

const RUNS = 200;
// Node collects the garbage of the launches some seconds after them.
const SETTLE_MS = 15_000;
const WINDOW_MS = 60_000;

/** The daemon, its children (the control client among them) and the tmux server, over one minute. */
export async function quietFleet(scratch: Scratch): Promise<Row[]> {
  const warden = await Warden.start(scratch, { max_concurrent: RUNS });
  await warden.run("run", "--batch", warden.batchOf(RUNS, ["sleep", "3600"]));
  const areAllRunning = async (): Promise<boolean> =>
    (await warden.json<{ total: number }>("ls", "--state", "running")).total === RUNS;
  await until("the runs to start", areAllRunning, 500);

  const daemon = await warden.pid();
  const server = (await warden.json<HealthReport>("doctor")).tmux.server_pid;
  await sleep(SETTLE_MS);
  const pids = (await systemTable().list())
    .filter(({ pid, parent }) => pid === daemon || parent === daemon || pid === server)
    .map(({ pid }) => pid);
  const used = (): number => pids.reduce((sum, pid) => sum + cpuMillisecondsOf(pid), 0);
  const before = used();
  const elapsed = await millisecondsOf(() => sleep(WINDOW_MS));
  const share = ((used() - before) / elapsed) * 100;
  if (!(await areAllRunning())) throw new Error("some of the quiet runs ended");
  return [{ work: "200 quiet open runs", unit: "% of a core", warden: share, target: { atMost: 1 } }];
}
