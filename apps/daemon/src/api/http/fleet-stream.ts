import { setTimeout as sleep } from "node:timers/promises";
import { Wakeup } from "@warden/async";
import type { WardenError } from "@warden/base";
import { type HealthReport, isClosed, type Run } from "@warden/protocol";
import type { Families } from "../../admission/children/families.ts";
import type { Queue } from "../../admission/queue/queue.ts";
import type { Health } from "../../ops/health/health.ts";
import type { Fleet } from "../../runs/fleet.ts";
import type { RunRecord } from "../../runs/record.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { RunViews } from "../../runs/view.ts";
import { sseMessage } from "./streams.ts";

const HEARTBEAT_MS = 15_000;
// On a busy fleet, waking the reader for each change would cost both sides more than the changes do.
const GATHER_MS = 50;
// A reader this far behind is cut off. It gets a fresh snapshot when it comes back.
const MAX_PENDING_RUNS = 20_000;
// Past this, a closed run waits as its id alone, and is read from the store when its turn comes.
const MAX_PENDING_RECORDS = 200;

export interface StreamServices extends RunViews {
  fleet: Fleet;
  families: Families;
  queue: Queue;
}

interface Selection {
  /** The id of the one run that is wanted. */
  only: string | undefined;
  /** The run that asks. It sees its children, itself if it wants only that, and no health reports. */
  viewer: string | null;
  /** For a visitor, who sees what it shows, and no health reports. */
  publicView?: {
    has(project: string | null): boolean;
    view(record: RunRecord): Run;
    conceal(thrown: unknown): WardenError;
  };
}

/** A snapshot, then changes. A slow reader gets only the latest state of each run, so memory stays bounded. */
export async function* fleetStream(
  gate: StoreGate<StreamServices>,
  health: Health,
  { only, viewer, publicView }: Selection,
  signal: AbortSignal,
): AsyncGenerator<string> {
  const wakeup = new Wakeup();
  const pending = new Map<string, RunRecord | null>();
  let pendingHealth: HealthReport | null = health.report();
  let hasOverflowed = false;
  const isWanted = ({ id, parent_id, project }: RunRecord): boolean =>
    (only ?? id) === id &&
    (viewer === null || viewer === parent_id || viewer === only) &&
    (publicView?.has(project) ?? true);
  const view = (record: RunRecord): Run => (publicView ?? gate.services).view(record);
  const subscriptions = [
    gate.runChanged.add((record) => {
      hasOverflowed ||= pending.size >= MAX_PENDING_RUNS;
      if (!isWanted(record) || hasOverflowed) return;
      pending.set(record.id, isClosed(record.state) && pending.size > MAX_PENDING_RECORDS ? null : record);
      wakeup.signal();
    }),
    health.changed.add((report) => {
      pendingHealth = report;
      wakeup.signal();
    }),
  ];
  signal.addEventListener("abort", wakeup.signal);

  try {
    // One who has a snapshot sits an outage out, and is cut off for a fresh one when it ends.
    const hasSnapshot = !gate.obstacle;
    if (hasSnapshot) {
      const { fleet, families, queue } = gate.services;
      if (viewer !== null && only !== undefined) {
        subscriptions.push(families.open.beginWait({ parent: viewer, child: only }));
        queue.advance();
      }
      yield sseMessage("snapshot", { runs: fleet.all().filter(isWanted).map(view) });
    }
    while (!signal.aborted && !hasOverflowed) {
      if (pendingHealth) {
        const report = pendingHealth;
        pendingHealth = null;
        const error = hasSnapshot ? gate.damage?.error : gate.obstacle;
        if (error) yield sseMessage("error", (publicView?.conceal(error) ?? error).toBody());
        if (viewer === null && !publicView) yield sseMessage("health", report);
      }
      const isBusy = pending.size > 1;
      for (const [id, kept] of pending) {
        pending.delete(id);
        const record = kept ?? (await gate.servicesIfWhole?.fleet.find(id));
        if (record && !gate.obstacle) yield sseMessage("run", view(record));
      }
      if (isBusy) await sleep(GATHER_MS);
      if (!(await wakeup.wait(HEARTBEAT_MS))) yield ": still here\n\n";
    }
  } finally {
    for (const unsubscribe of subscriptions) unsubscribe();
  }
}
