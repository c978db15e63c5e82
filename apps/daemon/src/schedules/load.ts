import path from "node:path";
import type { Host } from "../core/host.ts";
import type { Dispatcher } from "../dispatch/dispatcher.ts";
import { SavedEnvironments } from "../dispatch/saved-environments.ts";
import type { Fleet } from "../fleet/fleet.ts";
import type { RunStore } from "../fleet/record.ts";
import { NamedDocuments } from "../store/named-documents.ts";
import { ScheduledRuns } from "./firing.ts";
import type { ScheduleRecord } from "./record.ts";
import { Schedules } from "./schedules.ts";
import { Ticker } from "./ticker.ts";

/** Nothing fires until the ticker is started. */
export async function loadSchedules(
  { dataDir, self, log }: Host,
  { store, fleet, dispatcher }: { store: RunStore; fleet: Fleet; dispatcher: Dispatcher },
  now: () => number = Date.now,
): Promise<Schedules> {
  const documents = await NamedDocuments.load(store.documents<ScheduleRecord>("schedules"), "schedule");
  const secrets = new SavedEnvironments(path.join(dataDir.secrets, "schedules"));
  await secrets.removeAllBut((id) => documents.all().some(({ internal }) => internal.id === id));
  const runs = new ScheduledRuns({ self, store, fleet, dispatcher, secrets });
  return new Schedules({
    documents,
    secrets,
    fleet,
    runs,
    now,
    ticker: new Ticker({ documents, runs, log, now }),
  });
}
