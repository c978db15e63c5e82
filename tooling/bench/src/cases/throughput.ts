import { mediansInTurn, millisecondsOf } from "../measure.ts";
import { leastWrapper, sameWrapper, timeBareTmux } from "../peers/bare-tmux.ts";
import { Pm2 } from "../peers/pm2.ts";
import { Pueue } from "../peers/pueue.ts";
import { TaskSpooler } from "../peers/task-spooler.ts";
import type { Row } from "../report.ts";
import { Scratch } from "../scratch.ts";
import { Warden } from "../warden.ts";

const LOAD = { count: 1000, slots: 8 };
const ROUNDS = 5;

/** From submit to all ended. Each sample has a server of its own, started beforehand, with no history. */
export async function throughput(parent: Scratch): Promise<Row[]> {
  const { count, slots } = LOAD;
  const rate = (time: (scratch: Scratch) => Promise<number>) => async (): Promise<number> =>
    (count * 1000) / (await Scratch.during(time, parent));
  const rates = await mediansInTurn(ROUNDS, {
    warden: rate(timeWarden),
    same: rate((scratch) => timeBareTmux(scratch, sameWrapper, LOAD)),
    least: rate((scratch) => timeBareTmux(scratch, leastWrapper, LOAD)),
    pm2: rate(async (scratch) => (await Pm2.start(scratch)).timeBatch(count)),
    spooler: rate(async (scratch) => (await TaskSpooler.start(scratch, slots)).timeBatch(count)),
    pueue: rate(async (scratch) => (await Pueue.start(scratch, slots)).timeBatch(count)),
  });
  const row = { work: "1,000 `true` runs, 8 slots", unit: "runs/s", warden: rates.warden } as const;
  return [
    { ...row, against: { name: "pueue", value: rates.pueue }, target: { atLeast: 5 } },
    { ...row, against: { name: "pm2", value: rates.pm2 }, target: { atLeast: 1 } },
    { ...row, against: { name: "bare tmux, same wrapper", value: rates.same }, target: { atLeast: 0.75 } },
    { ...row, against: { name: "bare tmux, least wrapper", value: rates.least } },
    { ...row, against: { name: "task-spooler", value: rates.spooler } },
  ];
}

async function timeWarden(scratch: Scratch): Promise<number> {
  const warden = await Warden.start(scratch, { max_concurrent: LOAD.slots });
  const batch = warden.batchOf(LOAD.count, ["true"]);
  return millisecondsOf(() => warden.run("run", "--batch", batch, "--wait"));
}
