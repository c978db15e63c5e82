import fs from "node:fs";
import { isWardenError, VERSION } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import type { Notifier } from "@warden/notify";
import { needsOperator } from "@warden/presentation";
import { CLOSED_STATES, type HealthReport, OPEN_STATES } from "@warden/protocol";
import { Activity } from "@warden/protocol/schemas/run";
import { Counter, collectDefaultMetrics, Gauge, Registry } from "prom-client";
import type { Queue } from "../../admission/queue/queue.ts";
import type { Runtimes } from "../../admission/runtimes.ts";
import type { Fleet } from "../../runs/fleet.ts";
import { listRuns } from "../../runs/listing.ts";
import type { RunStore } from "../../runs/record.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { RunViews } from "../../runs/view.ts";
import type { Health } from "../health/health.ts";

type Sample = [labels: Record<string, string>, value: number | boolean];
/** Null for what is not known. It is left out, since a zero would be a lie. */
type Reading = number | boolean | Sample[] | null;
type Metric = [name: string, help: string, reading: Reading];

interface MeasuredServices extends RunViews {
  store: RunStore;
  fleet: Fleet;
  queue: Queue;
}

interface MetricSources {
  dataDir: DataDir;
  runtimes: Runtimes;
  notifier: Notifier;
  gate: StoreGate<MeasuredServices>;
  health: Health;
}

export class Metrics {
  private readonly process = new Registry();

  constructor(private readonly sources: MetricSources) {
    collectDefaultMetrics({ register: this.process });
    // These are gauges with a counter's name, which promtool refuses.
    for (const what of ["handles", "requests", "resources"])
      this.process.removeSingleMetric(`nodejs_active_${what}_total`);
  }

  /** Each scrape measures afresh, so a value that is no longer known is not reported. */
  async scrape(): Promise<Response> {
    const { gate, health } = this.sources;
    const services = gate.servicesIfWhole;
    const ofFleet = services ? await fleetMetrics(services).catch(unlessDegraded) : [];
    const registry = Registry.merge([this.process]);
    const degraded: Metric = ["store_degraded", "1 while the store is damaged", gate.damage !== null];
    for (const metric of [...machineMetrics(this.sources, health.report()), degraded, ...ofFleet])
      register(registry, metric);
    return new Response(await registry.metrics(), { headers: { "content-type": registry.contentType } });
  }
}

function machineMetrics(
  { dataDir, runtimes, notifier }: MetricSources,
  { healthy, checks, tmux }: HealthReport,
): Metric[] {
  const statuses = checks.flatMap(({ name, status }) =>
    ["ok", "warn", "fail"].map((each): Sample => [{ check: name, status: each }, each === status]),
  );
  const waiting = [...notifier.couriers].map(([target, courier]): Sample => [{ target }, courier.waiting]);
  return [
    ["build_info", "Always 1", [[{ version: VERSION }, 1]]],
    ["healthy", "1 while no health check fails", healthy],
    ["health_check", "1 for the status that each check has", statuses],
    ["blind", "1 while the last scan of tmux failed or was wrong", runtimes.local.sight?.kind !== "clear"],
    ["tmux_panes_expected", "Runs that should have a pane", tmux.expected],
    ["tmux_panes_seen", "How many of those the last scan saw", tmux.seen],
    ["disk_free_bytes", "Free on the data directory's disk", freeBytes(dataDir.root)],
    ["notifications_waiting", "Notifications that a target has not taken yet", waiting],
  ];
}

async function fleetMetrics({ store, fleet, queue, view }: MeasuredServices): Promise<Metric[]> {
  const closed: Sample[] = [];
  for (const state of CLOSED_STATES)
    closed.push([{ state }, (await listRuns(store, { state, limit: 1 })).total]);
  const running = [...fleet.inState("running").values()].map(view);
  const activities = Activity.options.map(
    (activity): Sample => [{ activity }, running.filter((run) => run.activity === activity).length],
  );
  const [oldest] = fleet.inState("queued").values();
  const { paused, active, max_concurrent } = queue.status();
  return [
    ["runs", "Open runs", OPEN_STATES.map((state) => [{ state }, fleet.inState(state).size])],
    ["runs_closed_total", "Closed runs, over the store's whole life", closed],
    ["running_runs", "Running runs, by activity", activities],
    [
      "runs_needing_you",
      "Runs that ask a question, have ended their turn or are interrupted",
      running.filter(needsOperator).length + fleet.inState("interrupted").size,
    ],
    ["queue_paused", "1 while queued runs are held", paused],
    [
      "queue_wait_seconds",
      "How long the oldest queued run has waited",
      oldest ? (Date.now() - Date.parse(oldest.state_since)) / 1000 : 0,
    ],
    ["slots", "max_concurrent", max_concurrent],
    ["slots_used", "Runs that hold a slot", active],
  ];
}

function register(registry: Registry, [name, help, reading]: Metric): void {
  const samples: Sample[] = Array.isArray(reading) ? reading : reading === null ? [] : [[{}, reading]];
  if (!samples[0]) return;
  const options = {
    name: `warden_${name}`,
    help,
    labelNames: Object.keys(samples[0][0]),
    registers: [registry],
  };
  const metric = name.endsWith("_total") ? new Counter(options) : new Gauge(options);
  for (const [labels, value] of samples) metric.inc(labels, Number(value));
}

function freeBytes(dir: string): number | null {
  try {
    const { bavail, bsize } = fs.statfsSync(dir);
    return bavail * bsize;
  } catch {
    return null;
  }
}

function unlessDegraded(error: unknown): Metric[] {
  if (isWardenError(error, "store_degraded")) return [];
  throw error;
}
