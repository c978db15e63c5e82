import type { Listeners } from "@warden/async";
import type { DataDir } from "@warden/base/data-dir";
import type { Notifier } from "@warden/notify";
import type { ProcessTable } from "@warden/processes";
import type { ReplyOf } from "@warden/protocol";
import type { BwrapRuntime, PaneScan } from "@warden/runtimes";
import type { Secret } from "@warden/secrets";
import type { Settings } from "@warden/settings";
import type { Logger } from "pino";
import { type ChildPlannerFor, createChildPlanner } from "../admission/children/child-planner.ts";
import { Families } from "../admission/children/families.ts";
import { Dependencies } from "../admission/dependencies/dependencies.ts";
import { Dispatcher } from "../admission/dispatch/dispatcher.ts";
import type { Agents } from "../admission/planning/agents.ts";
import { findAgent } from "../admission/planning/agents.ts";
import { createPlanner, type PlannerFor } from "../admission/planning/planner.ts";
import { Ports } from "../admission/queue/ports.ts";
import { Queue } from "../admission/queue/queue.ts";
import type { Runtimes } from "../admission/runtimes.ts";
import type { RunTokens } from "../api/access/run-tokens.ts";
import { ControlLoop } from "../automation/control-loop.ts";
import { FallbackController } from "../automation/fallback/controller.ts";
import { type IssuePolling, loadIssuePolling } from "../automation/issues/load.ts";
import { LandingController } from "../automation/landing/controller.ts";
import { loadSchedules } from "../automation/schedules/load.ts";
import type { Schedules } from "../automation/schedules/schedules.ts";
import { WatchController } from "../automation/watching/controller.ts";
import { Poller } from "../automation/watching/poller.ts";
import { Changes } from "../changes/changes.ts";
import { ClosedChanges } from "../changes/closed-changes.ts";
import { LandingStates } from "../changes/landing/landing-states.ts";
import { Landings } from "../changes/landings.ts";
import { PullRequests } from "../changes/pull-requests.ts";
import type { ChangeServices } from "../changes/services.ts";
import { Tips } from "../changes/tips.ts";
import { PackageManagers } from "../execution/network/package-managers/package-managers.ts";
import { RunViewer } from "../execution/run-viewer.ts";
import { unstartedCloser } from "../execution/supervision/close-unstarted.ts";
import { Controls } from "../execution/supervision/controls.ts";
import { finishRun } from "../execution/supervision/finish.ts";
import { reportLostMessages } from "../execution/supervision/lost-messages.ts";
import { noteExposedSecrets } from "../execution/supervision/note-exposed-secrets.ts";
import { prepareAttempt } from "../execution/supervision/prepare.ts";
import { type AttemptSteps, RunSupervisor } from "../execution/supervision/run-supervisor.ts";
import { forTheFeed, type Message, sendMessage } from "../execution/supervision/send.ts";
import { type Supervise, Supervisor } from "../execution/supervision/supervisor.ts";
import { Visits } from "../execution/visits/visits.ts";
import { Archivist } from "../ops/archive/archivist.ts";
import type { Copies } from "../ops/builds/copies.ts";
import { skipNotification } from "../ops/health/schedules-check.ts";
import { skippedIssueNotification } from "../ops/monitoring/issue-notification.ts";
import { loadProjects } from "../repos/projects/load.ts";
import type { Projects } from "../repos/projects/projects.ts";
import { Repositories } from "../repos/workspaces/repositories.ts";
import { Fleet } from "../runs/fleet.ts";
import { resolveRun } from "../runs/lookup.ts";
import { EventLog } from "../runs/output/event-log.ts";
import { RunReader } from "../runs/output/run-reader.ts";
import { attemptOf } from "../runs/places.ts";
import type { RunRecord, RunStore } from "../runs/record.ts";
import type { RunViews } from "../runs/view.ts";
import { savedSecrets } from "../secrets/known-secrets.ts";
import type { DaemonUser } from "../secrets/run-environment.ts";
import { SavedEnvironments } from "../secrets/saved-environments.ts";
import { Budgets } from "../spend/budgets.ts";
import { Ledger } from "../spend/ledger.ts";
import { AgentUsage } from "../spend/usage/agent-usage.ts";

/** What the daemon has before it has a store, and keeps through an outage of that. */
export interface Foundation {
  dataDir: DataDir;
  settings: Settings;
  agents: Agents;
  log: Logger;
  notifier: Notifier;
  table: ProcessTable;
  runtimes: Runtimes;
  /** The command that starts a runner. */
  runner: string[];
  copies: Copies;
  runTokens: RunTokens;
  self: DaemonUser;
}

/** The services that need a healthy store. Only the wiring sees this whole interface. */
export interface Services extends RunViews {
  store: RunStore;
  fleet: Fleet;
  dispatcher: Dispatcher;
  projects: Projects;
  issues: IssuePolling;
  schedules: Schedules;
  poller: Poller;
  /** One for each controller. */
  loops: { start(): void; stop(): void }[];
  delivery: ChangeServices;
  ledger: Ledger;
  budgets: Budgets;
  usage: AgentUsage;
  families: Families;
  queue: Queue;
  dependencies: Dependencies;
  supervisor: Supervisor;
  controls: Controls;
  reader: RunReader;
  archivist: Archivist;
  forTheFeed(run: RunRecord, text: string): string;
  visits: Visits;
  send(run: RunRecord, message: Message): Promise<ReplyOf<"send">>;
  /** Brings the workspace here up to date, if the run works on a copy elsewhere. */
  fetchWork(run: RunRecord): Promise<void>;
  secretsOf(run: RunRecord): Secret[];
  onScan(sight: PaneScan): void;
  stop(): Promise<void>;
}

/**
 * Wires the services together. No run is touched until the supervisor starts. `shown` is told of each visible change.
 */
export async function buildServices(
  foundation: Foundation,
  store: RunStore,
  shown: Listeners<RunRecord>,
): Promise<Services> {
  const { dataDir, settings, agents, log, runtimes, self, table, notifier, runner, runTokens } = foundation;
  const bootId = table.bootId();
  const fleet = await Fleet.load(store);
  const environments = new SavedEnvironments(dataDir.environments);
  await environments.removeAllBut((id) => fleet.get(id) !== undefined);

  const projects = await loadProjects({ dataDir, self, store, fleet }, (name) => findAgent(agents, name));
  const repositories = new Repositories(dataDir, settings.git, self, projects);
  const changes = await Changes.load(store, fleet);
  const landingStates = await LandingStates.load(changes);
  const hookSandbox = runtimes.named("bwrap") as BwrapRuntime;
  const delivery = {
    dataDir,
    fleet,
    repositories,
    environments,
    bootId,
    changes,
    tips: new Tips(changes),
    closedChanges: new ClosedChanges(changes),
    landings: await Landings.load(dataDir, changes),
    pullRequests: await PullRequests.load(dataDir, changes, settings.git),
    hookSandbox,
  };
  const ledger = await Ledger.load(dataDir, log, store, fleet);
  const budgets = new Budgets(
    dataDir,
    settings,
    log,
    fleet,
    projects,
    ledger,
    (run) => runtimes.of(run).isRemote === true,
  );
  const usage = await AgentUsage.load(store.documents("settings"), fleet, log);
  const families = await Families.load(dataDir, settings.children, log, store, fleet);
  const events = new EventLog(dataDir, log);
  const archivist = new Archivist(dataDir, fleet, events, log);
  const ports = new Ports(fleet);
  const queue = new Queue(
    fleet,
    projects,
    budgets,
    usage,
    families,
    runtimes,
    ports,
    store.documents("settings"),
    settings.max_concurrent,
    bootId,
    log,
  );
  await queue.load();

  const reader = new RunReader(dataDir, fleet, events);
  const packageManagers = new PackageManagers();
  const visiting = { delivery, projects, runtimes, packageManagers, settings, runner };
  const visits = new Visits(visiting, ports, table, log);
  const preparing = {
    delivery,
    budgets,
    caps: families.caps,
    runTokens,
    runtimes,
    packageManagers,
    reader,
    settings,
    runner,
  };
  const steps: AttemptSteps = {
    prepare(record) {
      foundation.copies.assertUnchanged();
      return prepareAttempt(preparing, record);
    },
    reportLostMessages: (record, folder) =>
      reportLostMessages({ dataDir, environments }, log, record, folder),
    beforeClose: (record) => noteExposedSecrets(delivery, settings.web.public_projects, record),
    finish: (record, ending) => finishRun(delivery, record, ending),
  };
  const maxLogBytes = settings.max_log_size;
  const supervise: Supervise = (...run) =>
    new RunSupervisor(dataDir, fleet, runtimes, events, steps, { bootId, maxLogBytes }, log, ...run);
  const supervisor = new Supervisor(dataDir, fleet, environments, events, maxLogBytes, log, supervise);

  const { prices, sandbox } = settings;
  const planning = { prices, projects, repositories, budgets, runtimes, sandbox, dataDir, daemon: self };
  const plannerWith =
    (agents: Agents): PlannerFor =>
    (...request) =>
      createPlanner({ ...planning, agents }, ...request);
  const childPlannerFor: ChildPlannerFor = (...request) =>
    createChildPlanner(
      { agents, projects, workspaces: delivery, runsDir: dataDir.runs, plannerWith },
      ...request,
    );
  const dispatcher = new Dispatcher(
    dataDir,
    fleet,
    store,
    changes,
    repositories,
    families,
    environments,
    plannerWith(agents),
    childPlannerFor,
    settings.max_open_runs,
  );
  const schedules = await loadSchedules({ dataDir, self, log }, { store, fleet, dispatcher });
  schedules.stuck.add((schedule) => notifier.tell([skipNotification(schedule)]));
  const closeUnstarted = unstartedCloser(fleet, events, steps);
  const controls = new Controls(dataDir, fleet, runtimes, supervisor, families.open, closeUnstarted);
  const landing = new LandingController({ delivery, projects, store }, dispatcher, reader, controls);
  const poller = new Poller({ delivery, projects, store }, settings.git);
  const watching = new WatchController({ delivery, projects, store }, poller, controls);
  const issues = await loadIssuePolling({ delivery, projects, store }, controls, settings.git.poll_interval);
  issues.labels.skipped.add(({ project, issue }) =>
    notifier.tell([skippedIssueNotification(project, issue)]),
  );
  const looping = { dispatcher, log, now: Date.now };
  const loops = [
    schedules.loop,
    new ControlLoop(landing, looping),
    new ControlLoop(watching, looping),
    new ControlLoop(issues.labels, looping),
    new ControlLoop(issues.runs, looping),
    new ControlLoop(new FallbackController(fleet, usage), looping),
  ];
  const viewer = new RunViewer(fleet, runtimes, queue, budgets, usage, supervisor, landingStates, shown);
  budgets.start();
  queue.start();
  const dependencies = new Dependencies(delivery, log);
  delivery.landings.ended.add(({ id }) => dependencies.lookAgainAt(id));
  delivery.pullRequests.mergeSettled.add(({ id }) => dependencies.lookAgainAt(id));
  dependencies.start();

  return {
    store,
    fleet,
    projects,
    delivery,
    ledger,
    budgets,
    usage,
    families,
    queue,
    dependencies,
    supervisor,
    issues,
    dispatcher,
    schedules,
    poller,
    loops,
    controls,
    reader,
    archivist,
    forTheFeed: (run, text) => forTheFeed({ dataDir, environments }, run, text),
    visits,
    send: (run, message) => sendMessage(dataDir, fleet, environments, run, message),
    fetchWork: async (run) => runtimes.named(run.runtime).fetchWork?.(attemptOf(dataDir, run)),
    secretsOf: (run) => savedSecrets({ dataDir, environments }, run),
    resolve: (reference) => resolveRun(fleet, store, reference),
    view: (record) => viewer.view(record),
    onScan(sight) {
      viewer.onScan();
      budgets.enforce();
      usage.review();
      families.cascade.enforce();
      dependencies.onScan();
      queue.advance();
      supervisor.sweep(sight);
      archivist.onScan(sight);
      visits.sweep();
    },
    async stop() {
      queue.stop();
      dependencies.stop();
      for (const loop of loops) loop.stop();
      await Promise.all([supervisor.stop(), archivist.stop(), visits.stop()]);
    },
  };
}
