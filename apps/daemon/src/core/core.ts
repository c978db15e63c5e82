import type { Listeners } from "@warden/async";
import type { ReplyOf, Run } from "@warden/protocol";
import type { Sight } from "@warden/runtimes";
import { Archivist } from "../archive/archivist.ts";
import { Dispatcher } from "../dispatch/dispatcher.ts";
import { SavedEnvironments } from "../dispatch/saved-environments.ts";
import { Families } from "../family/families.ts";
import { Fleet } from "../fleet/fleet.ts";
import { resolveRun } from "../fleet/lookup.ts";
import { attemptOf } from "../fleet/places.ts";
import type { RunRecord, RunStore } from "../fleet/record.ts";
import { type Circumstances, viewOf } from "../fleet/view.ts";
import { EventLog } from "../output/event-log.ts";
import { RunReader } from "../output/run-reader.ts";
import { loadProjects } from "../projects/load.ts";
import type { Projects } from "../projects/projects.ts";
import { Queue } from "../queue/queue.ts";
import { skipNews } from "../schedules/check.ts";
import { loadSchedules } from "../schedules/load.ts";
import type { Schedules } from "../schedules/schedules.ts";
import { Budgets } from "../spend/budgets.ts";
import { Ledger } from "../spend/ledger.ts";
import { Controls } from "../supervision/controls.ts";
import { type Message, sendMessage } from "../supervision/send.ts";
import { Supervisor } from "../supervision/supervisor.ts";
import type { DeliveryParts } from "../workspaces/git-run.ts";
import { Repositories } from "../workspaces/repositories.ts";
import type { Host } from "./host.ts";

/** The parts that stand on a whole store. */
export interface Core {
  store: RunStore;
  fleet: Fleet;
  dispatcher: Dispatcher;
  projects: Projects;
  schedules: Schedules;
  delivery: DeliveryParts;
  ledger: Ledger;
  budgets: Budgets;
  families: Families;
  queue: Queue;
  supervisor: Supervisor;
  controls: Controls;
  reader: RunReader;
  archivist: Archivist;
  send(run: RunRecord, message: Message): Promise<ReplyOf<"send">>;
  /** Brings the workspace here up to date, if the run works on a copy elsewhere. */
  fetchWork(run: RunRecord): Promise<void>;
  resolve(reference: string): Promise<RunRecord>;
  view(record: RunRecord): Run;
  onScan(sight: Sight): void;
  stop(): Promise<void>;
}

/** Wires them together. No run is touched until the supervisor starts. `shown` hears of each change that can be seen. */
export async function buildCore(host: Host, store: RunStore, shown: Listeners<RunRecord>): Promise<Core> {
  const { dataDir, settings, agents, log, runtimes, self } = host;
  const bootId = host.table.bootId();
  const fleet = await Fleet.load(store);
  const environments = new SavedEnvironments(dataDir.environments);
  await environments.removeAllBut((id) => fleet.get(id) !== undefined);

  const projects = await loadProjects(host, store, fleet);
  const repositories = new Repositories(host, projects);
  const ledger = await Ledger.load({ dataDir, log, store, fleet });
  const budgets = new Budgets({ dataDir, settings, log, fleet, projects, ledger });
  const families = await Families.load({ dataDir, settings, log, store, fleet });
  const events = new EventLog(dataDir, log);
  const archivist = new Archivist({ tiers: dataDir, fleet, events, log });
  const maxConcurrent = settings.max_concurrent;
  const queue = await Queue.load({
    fleet,
    projects,
    budgets,
    families,
    runtimes,
    settings: store.documents("settings"),
    maxConcurrent,
    bootId,
    log,
  });
  const supervisor = new Supervisor({
    dataDir,
    fleet,
    runtimes,
    environments,
    events,
    bootId,
    log,
    settings,
    budgets,
    repositories,
    families,
    runTokens: host.runTokens,
    maxLogBytes: settings.max_log_size,
  });
  const dispatcher = new Dispatcher({
    budgets,
    fleet,
    families,
    store,
    environments,
    agents,
    maxOpenRuns: settings.max_open_runs,
    prices: settings.prices,
    projects,
    repositories,
    runtimes,
    sandbox: settings.sandbox,
    dataDir,
    bootId,
    daemon: self,
  });
  const schedules = await loadSchedules(host, { store, fleet, dispatcher });
  const circumstances: Circumstances = {
    waitingFor: (record) => queue.waitingFor(record),
    trouble: (id) => supervisor.troubleOf(id)?.message ?? null,
    isBlind: (record) => runtimes.isBlind(runtimes.of(record)),
    isRemote: (record) => runtimes.of(record).isRemote === true,
  };

  function showAll(records: Iterable<RunRecord | undefined>): void {
    for (const record of records) if (record) shown.emit(record);
  }
  fleet.changed.add((record) => {
    shown.emit(record);
    queue.advance();
  });
  fleet.amended.add((record) => shown.emit(record));
  queue.pauseChanged.add(() => showAll(fleet.inState("queued").values()));
  schedules.ticker.stuck.add((schedule) => host.notifier.tell([skipNews(schedule)]));
  ledger.changed.add(() => budgets.enforce());
  budgets.changed.add(() => showAll(fleet.inState("queued").values()));
  budgets.reviseCeilings();
  projects.changed.add(() => {
    budgets.reviseCeilings();
    budgets.enforce();
    queue.advance();
  });
  supervisor.troubleChanged.add((id) => showAll([fleet.get(id)]));
  const blindness = (): string =>
    [runtimes.local, ...runtimes.inUse()]
      .filter((each) => runtimes.isBlind(each))
      .map(({ name }) => name)
      .join();
  let wasBlind = blindness();

  return {
    store,
    fleet,
    projects,
    delivery: { dataDir, fleet, repositories, environments, bootId },
    ledger,
    budgets,
    families,
    queue,
    supervisor,
    dispatcher,
    schedules,
    controls: new Controls({ dataDir, fleet, runtimes, supervisor }),
    reader: new RunReader({ tiers: dataDir, fleet, events }),
    archivist,
    send: (run, message) => sendMessage({ dataDir, fleet, environments }, run, message),
    fetchWork: async (run) => runtimes.named(run.runtime).fetchWork?.(attemptOf(dataDir, run)),
    resolve: (reference) => resolveRun(fleet, store, reference),
    view: (record) => viewOf(record, circumstances),
    onScan(sight) {
      if (wasBlind !== blindness()) showAll(fleet.all());
      wasBlind = blindness();
      budgets.enforce();
      families.cascade.enforce();
      queue.advance();
      supervisor.sweep((id) => sight.kind !== "blind" && sight.seen.has(id));
      if (sight.kind === "clear") archivist.runIfDue();
    },
    async stop() {
      queue.stop();
      schedules.ticker.stop();
      await Promise.all([supervisor.stop(), archivist.stop()]);
    },
  };
}
