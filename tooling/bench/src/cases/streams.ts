import { locateDataDir } from "@warden/base/data-dir";
import { shellQuote } from "@warden/processes";
import { runFolder } from "@warden/run-folder";
import { mediansInTurn, millisecondsOf } from "../measure.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { open } from "../socket.ts";
import { memoryOf } from "../usage.ts";
import { Warden } from "../warden.ts";

const LOG_BYTES = 1e9;
const ROUNDS = 5;
const BATCHES = 10;
const RUNS_PER_BATCH = 1000;
const FLAT = { atMost: 1.1 };

export async function streams(scratch: Scratch): Promise<Row[]> {
  return [...(await longLog(scratch)), await stalledReader(scratch)];
}

/** The command reads the file itself where it can, so the daemon's way is measured apart. */
async function longLog(scratch: Scratch): Promise<Row[]> {
  const warden = await Warden.start(scratch);
  const script = `yes "a line of output, as long as a compiler would print" | head -c ${LOG_BYTES}`;
  const id = (await warden.run("run", "--", "sh", "-c", script)).trim();
  await warden.run("wait", id);
  const pid = await warden.pid();
  await download(warden, id, LOG_BYTES / 10);
  const before = memoryOf(pid).peakMegabytes;

  const cat = ["cat", runFolder(locateDataDir(warden.dataDir).runs, id).output];
  const timed = (argv: string[], sink: string) => (): Promise<number> =>
    millisecondsOf(() => scratch.run(["/bin/sh", "-c", `${argv.map(shellQuote).join(" ")} ${sink}`]));
  const counted = `| wc -c | grep -qx ${LOG_BYTES}`;
  const times = await mediansInTurn(ROUNDS, {
    catToNull: timed(cat, ">/dev/null"),
    toNull: timed(warden.argv("logs", id), ">/dev/null"),
    catToPipe: timed(cat, counted),
    toPipe: timed(warden.argv("logs", id), counted),
    overHttp: () => millisecondsOf(() => download(warden, id, LOG_BYTES)),
  });
  const row = (work: string, value: number, floor: number): Row => ({
    work: `\`logs\` of 1 GB ${work}`,
    unit: "ms",
    warden: value,
    against: { name: "`cat`", value: floor },
  });
  return [
    { ...row("to /dev/null", times.toNull, times.catToNull), target: { atMost: 3 } },
    { ...row("into a pipe", times.toPipe, times.catToPipe), target: { atMost: 3 } },
    row("over HTTP, against a pipe", times.overHttp, times.catToPipe),
    {
      work: "the daemon's peak memory after serving it 5 times",
      unit: "MB",
      warden: memoryOf(pid).peakMegabytes,
      against: { name: "after 100 MB", value: before },
      target: FLAT,
    },
  ];
}

async function download(warden: Warden, id: string, last: number): Promise<void> {
  let bytes = 0;
  for await (const chunk of await open(warden, `runs/${id}/logs?offset=${LOG_BYTES - last}`))
    bytes += chunk.length;
  if (bytes !== last) throw new Error(`the log has ${bytes} bytes`);
}

/** Two daemons queue and cancel the same runs. One has a reader of its stream that never reads. */
async function stalledReader(scratch: Scratch): Promise<Row> {
  async function peakOf(isWatched: boolean): Promise<number> {
    const warden = await Warden.start(scratch);
    await warden.run("queue", "pause");
    const stream = isWatched ? await open(warden, "events") : null;
    for (let batch = 0; batch < BATCHES; batch++) {
      await warden.run("run", "--batch", warden.batchOf(RUNS_PER_BATCH, ["true"]));
      await warden.run("cancel", "--all");
    }
    const { peakMegabytes } = memoryOf(await warden.pid());
    stream?.destroy();
    return peakMegabytes;
  }
  return {
    work: "the daemon's peak memory over 10,000 runs, with a stalled SSE reader",
    unit: "MB",
    warden: await peakOf(true),
    against: { name: "with none", value: await peakOf(false) },
    target: FLAT,
  };
}
