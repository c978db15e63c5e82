import { mediansInTurn, millisecondsOf } from "../measure.ts";
import { Pm2 } from "../peers/pm2.ts";
import { Pueue } from "../peers/pueue.ts";
import { TaskSpooler } from "../peers/task-spooler.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { Warden } from "../warden.ts";

const SLOTS = 8;
const ROUNDS = 21;
const NODE = "`node -e 0`";

/** Whole commands, from spawn to exit. The listings have the jobs of the first part to show. */
export async function commandLatency(scratch: Scratch): Promise<Row[]> {
  const warden = await Warden.start(scratch, { max_concurrent: SLOTS });
  const pueue = await Pueue.start(scratch, SLOTS);
  const pm2 = await Pm2.start(scratch);
  const spooler = await TaskSpooler.start(scratch, SLOTS);
  const timed = (work: () => Promise<unknown>) => (): Promise<number> => millisecondsOf(work);
  const node = timed(() => scratch.run([process.execPath, "-e", "0"]));

  const one = await mediansInTurn(ROUNDS, {
    pueue: () => pueue.timeOne(),
    pm2: () => pm2.timeBatch(1),
    spooler: timed(() => spooler.run("-f", "true")),
    node,
    warden: timed(() => warden.run("run", "--wait", "--", "true")),
  });
  const list = await mediansInTurn(ROUNDS, {
    pueue: timed(() => pueue.run("status")),
    pm2: timed(() => pm2.run("list")),
    spooler: timed(() => spooler.run("-l")),
    node,
    warden: timed(() => warden.run("ls")),
  });

  const run = { work: "`warden run --wait -- true`", unit: "ms", warden: one.warden } as const;
  const ls = { work: "`warden ls`", unit: "ms", warden: list.warden } as const;
  return [
    { ...run, against: { name: NODE, value: one.node }, target: { atMost: 3.5 } },
    { ...run, against: { name: "pueue", value: one.pueue }, target: { atMost: 1 / 3 } },
    { ...run, against: { name: "pm2", value: one.pm2 } },
    { ...run, against: { name: "task-spooler", value: one.spooler } },
    { ...ls, against: { name: NODE, value: list.node }, target: { atMost: 2.5 } },
    { ...ls, against: { name: "pueue", value: list.pueue } },
    { ...ls, against: { name: "pm2", value: list.pm2 } },
    { ...ls, against: { name: "task-spooler", value: list.spooler } },
  ];
}
