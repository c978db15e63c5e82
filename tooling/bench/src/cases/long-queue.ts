import { median, millisecondsOf } from "../measure.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { memoryOf } from "../usage.ts";
import { Warden } from "../warden.ts";

const RUNS = 10_000;
const ROUNDS = 3;

/** Each round has a fresh daemon, whose queue is paused. */
export async function longQueue(scratch: Scratch): Promise<Row[]> {
  const rounds = { dispatch: [] as number[], cancel: [] as number[], peak: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    const warden = await Warden.start(scratch);
    await warden.run("queue", "pause");
    const batch = warden.batchOf(RUNS, ["true"]);
    rounds.dispatch.push(await millisecondsOf(() => warden.run("run", "--batch", batch)));
    await warden.run("ls");
    rounds.peak.push(memoryOf(await warden.pid()).peakMegabytes);
    rounds.cancel.push(await millisecondsOf(() => warden.run("cancel", "--all")));
    await warden.run("daemon", "stop");
  }
  return [
    {
      work: "`cancel --all` of 10,000 queued runs",
      unit: "ms",
      warden: median(rounds.cancel),
      against: { name: "their dispatch", value: median(rounds.dispatch) },
      target: { atMost: 2 },
    },
    {
      work: "the daemon's peak memory with 10,000 queued",
      unit: "MB",
      warden: median(rounds.peak),
      target: { atMost: 120 },
    },
  ];
}
