import path from "node:path";
import type { DataDir } from "@warden/base/data-dir";
import type { Logger } from "pino";
import type { Dispatcher } from "../../admission/dispatch/dispatcher.ts";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunStore } from "../../runs/record.ts";
import { NamedDocuments } from "../../runs/store/named-documents.ts";
import type { DaemonUser } from "../../secrets/run-environment.ts";
import { SavedEnvironments } from "../../secrets/saved-environments.ts";
import { ControlLoop } from "../control-loop.ts";
import { ScheduleController } from "./controller.ts";
import { ScheduledRuns } from "./firing.ts";
import type { ScheduleRecord } from "./record.ts";
import { Schedules } from "./schedules.ts";

/** Nothing fires until their loop is started. */
export async function loadSchedules(
  { dataDir, self, log }: { dataDir: DataDir; self: DaemonUser; log: Logger },
  { store, fleet, dispatcher }: { store: RunStore; fleet: Fleet; dispatcher: Dispatcher },
  now: () => number = Date.now,
): Promise<Schedules> {
  const documents = await NamedDocuments.load(store.documents<ScheduleRecord>("schedules"), "schedule");
  const secrets = new SavedEnvironments(path.join(dataDir.secrets, "schedules"));
  await secrets.removeAllBut((id) => documents.all().some(({ internal }) => internal.id === id));
  const runs = new ScheduledRuns({ self, store, fleet, dispatcher, secrets });
  const controller = new ScheduleController(documents, runs, log);
  const loop = new ControlLoop(controller, { dispatcher, log, now });
  return new Schedules({ documents, secrets, fleet, runs, now, controller, loop });
}
