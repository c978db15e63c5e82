import type { Listeners } from "@warden/async";
import type { DataDir } from "@warden/base/data-dir";
import type { Notifier } from "@warden/notify";
import type { ProcessTable } from "@warden/processes";
import type { ReplyOf } from "@warden/protocol";
import type { PaneScan } from "@warden/runtimes";
import type { Secret } from "@warden/secrets";
import type { Settings } from "@warden/settings";
import type { Logger } from "pino";
import { Families } from "../admission/children/families.ts";
import { Dispatcher } from "../admission/dispatch/dispatcher.ts";
import type { Agents } from "../admission/planning/agents.ts";
import { findAgent } from "../admission/planning/agents.ts";
import { Queue } from "../admission/queue/queue.ts";
import type { Runtimes } from "../admission/runtimes.ts";
import type { RunTokens } from "../api/access/run-tokens.ts";
import { loadSchedules } from "../automation/schedules/load.ts";
import type { Schedules } from "../automation/schedules/schedules.ts";
import { Controls } from "../execution/supervision/controls.ts";
import { type Message, sendMessage } from "../execution/supervision/send.ts";
import { Supervisor } from "../execution/supervision/supervisor.ts";
import { Archivist } from "../ops/archive/archivist.ts";
import { skipNotification } from "../ops/health/schedules-check.ts";
import { loadProjects } from "../repos/projects/load.ts";
import type { Projects } from "../repos/projects/projects.ts";
import type { DeliveryParts } from "../repos/workspaces/git-run.ts";
import { Repositories } from "../repos/workspaces/repositories.ts";
import { Fleet } from "../runs/fleet.ts";
import { resolveRun } from "../runs/lookup.ts";
import { EventLog } from "../runs/output/event-log.ts";
import { RunReader } from "../runs/output/run-reader.ts";
import { attemptOf } from "../runs/places.ts";
import type { RunRecord, RunStore } from "../runs/record.ts";
import type { RunViews } from "../runs/view.ts";
import { type Circumstances, viewOf } from "../runs/view.ts";
import { savedSecrets } from "../secrets/known-secrets.ts";
import type { DaemonUser } from "../secrets/run-environment.ts";
import { SavedEnvironments } from "../secrets/saved-environments.ts";
import { Budgets } from "../spend/budgets.ts";
import { Ledger } from "../spend/ledger.ts";

/** What the daemon has before it has a store, and keeps through an outage of that. */
export interface Foundation {
  dataDir: DataDir;
  settings: Settings;
  agents: Agents;
  log: Logger;
  notifier: Notifier;
  table: ProcessTable;
  runtimes: Runtimes;
  runTokens: RunTokens;
  self: DaemonUser;
}

/** All that needs a whole store. Only the wiring knows the whole of it. */
export interface Services extends RunViews {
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
  secretsOf(run: RunRecord): Secret[];
  onScan(sight: PaneScan): void;
  stop(): Promise<void>;
}

/** Wires them together. No run is touched until the supervisor starts. `shown` hears of each change that can be seen. */
export async function buildServices(
  foundation: Foundation,
  store: RunStore,
  shown: Listeners<RunRecord>,
): Promise<Services> {
  const { dataDir, settings, agents, log, runtimes, self, table, notifier, runTokens } = foundation;
  const bootId = table.bootId();
  const fleet = await Fleet.load(store);
  const environments = new SavedEnvironments(dataDir.environments);
  await environments.removeAllBut((id) => fleet.get(id) !== undefined);

  const projects = await loadProjects({ dataDir, self, store, fleet }, (name) => findAgent(agents, name));
  const repositories = new Repositories(dataDir, settings.git, self, projects);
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
    runTokens,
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
  const schedules = await loadSchedules({ dataDir, self, log }, { store, fleet, dispatcher });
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
  schedules.stuck.add((schedule) => notifier.tell([skipNotification(schedule)]));
  ledger.changed.add(() => budgets.enforce());
  budgets.changed.add(() => showAll(fleet.inState("queued").values()));
  budgets.reviseAllowances();
  projects.changed.add(() => {
    budgets.reviseAllowances();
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
    secretsOf: (run) => savedSecrets({ dataDir, environments }, run),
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
      schedules.loop.stop();
      await Promise.all([supervisor.stop(), archivist.stop()]);
    },
  };
}
