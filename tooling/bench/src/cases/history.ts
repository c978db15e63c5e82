import { addHistory } from "../history/add-history.ts";
import { peakMemory } from "../history/memory.ts";
import { type History, requestCosts } from "../history/requests.ts";
import { startUp } from "../history/start-up.ts";
import type { Row } from "../report.ts";
import type { Scratch } from "../scratch.ts";
import { Warden } from "../warden.ts";

export async function longHistory(scratch: Scratch): Promise<Row[]> {
  const small = await stoppedWith(scratch, 1000);
  const medium = await stoppedWith(scratch, 10_000);
  const large = await stoppedWith(scratch, 100_000);
  const starts = await startUp(scratch, medium.warden, large.warden);
  for (const { warden } of [large, small]) await warden.run("daemon", "start");
  return [...(await requestCosts(small, large)), ...starts, await peakMemory(large)];
}

async function stoppedWith(scratch: Scratch, count: number): Promise<History> {
  const warden = await Warden.start(scratch);
  await warden.run("run", "--wait", "--", "true");
  // The command exits as its run does. `addHistory` throws if that run is not there.
  await warden.run("run", "--wait", "--", "false").catch(() => {});
  await warden.run("daemon", "stop");
  await addHistory(warden.dataDir, count);
  return { warden, count };
}
