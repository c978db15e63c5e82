import type { HealthReport } from "@warden/protocol";
import { until } from "../measure.ts";
import type { Row } from "../report.ts";
import { ask } from "../socket.ts";
import { memoryOf } from "../usage.ts";
import type { History } from "./requests.ts";

/** The most that was ever resident, once all that reads the history has run. */
export async function peakMemory({ warden, count }: History): Promise<Row> {
  const { runs } = await warden.json<{ runs: unknown[] }>("ls", "--all", "--state", "closed");
  if (runs.length !== count) throw new Error(`${runs.length} of ${count} runs were listed`);
  await warden.run("spend");
  await ask(warden, "/metrics");
  // `doctor` sets off a scrub and a count of leaks.
  const asked = new Date().toISOString().slice(0, 19);
  await warden.run("doctor");
  await until("the scrub", async () => verifiedAt(JSON.parse(await ask(warden, "health"))) > asked, 500);
  const { peakMegabytes } = memoryOf(await warden.pid());
  return {
    work: "100,000 closed runs: the daemon's peak memory",
    unit: "MB",
    warden: peakMegabytes,
    target: { atMost: 120 },
  };
}

function verifiedAt({ checks }: HealthReport): string {
  return /verified (\S{19})Z/.exec(checks.map(({ detail }) => detail).join())?.[1] ?? "";
}
