import { parseJson } from "@warden/base";
import { readIfPresent } from "@warden/files";
import type { ProcessTable } from "@warden/processes";
import type { Task } from "@warden/run-folder";
import { Engine } from "../docker/engine.ts";
import type { Attempt, StopOptions } from "../runtime.ts";
import { stopAttempt } from "./stop.ts";

/** With no daemon to follow up. A container is no process of the attempt's, and outlives them if they are killed. */
export async function stopOffline(
  table: ProcessTable,
  attempt: Attempt,
  options: StopOptions,
): Promise<void> {
  await stopAttempt(table, attempt, options);
  const engine = (parseJson(readIfPresent(attempt.folder.task) ?? "") as Task | undefined)?.box?.engine;
  if (engine?.kind === "docker") await new Engine(engine.socket).removeAll(engine.labels);
}
