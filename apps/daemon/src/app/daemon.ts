import { VERSION } from "@warden/base";
import { acquireOwnership } from "@warden/locking";
import { Notifier } from "@warden/notify";
import { systemTable } from "@warden/processes";
import type { DaemonInfo } from "@warden/protocol";
import { installationOf } from "@warden/runtimes";
import { type DaemonOptions, findBlankKeys, loadSettings } from "@warden/settings";
import { Tmux } from "@warden/tmux";
import type { Logger } from "pino";
import { loadAgents } from "../admission/planning/agents.ts";
import { bearer, socketOwner } from "../api/access/identity.ts";
import { NamedTokens } from "../api/access/named-tokens.ts";
import { createPermit } from "../api/access/permit.ts";
import { RunTokens } from "../api/access/run-tokens.ts";
import { openCockpit } from "../api/cockpit/cockpit.ts";
import { accessHandlers } from "../api/handlers/access.ts";
import { archiveHandlers } from "../api/handlers/archive.ts";
import { comparisonHandlers } from "../api/handlers/comparison.ts";
import { controlHandlers } from "../api/handlers/controls.ts";
import { deliveryHandlers } from "../api/handlers/delivery.ts";
import { dispatchHandlers } from "../api/handlers/dispatch.ts";
import { landingHandlers } from "../api/handlers/landing.ts";
import { metricsHandlers } from "../api/handlers/metrics.ts";
import { notifyHandlers } from "../api/handlers/notify.ts";
import { projectHandlers } from "../api/handlers/projects.ts";
import { readHandlers } from "../api/handlers/reads.ts";
import { scheduleHandlers } from "../api/handlers/schedules.ts";
import { spendHandlers } from "../api/handlers/spend.ts";
import { statusHandlers } from "../api/handlers/status.ts";
import { terminalHandlers } from "../api/handlers/terminal.ts";
import { visitHandlers } from "../api/handlers/visits.ts";
import { createApp } from "../api/http/app.ts";
import { Listener } from "../api/http/listen.ts";
import { answerProbe } from "../api/http/while-starting.ts";
import { TmuxScanner } from "../execution/supervision/tmux-scanner.ts";
import { Copies } from "../ops/builds/copies.ts";
import { Health } from "../ops/health/health.ts";
import { StoreWatch } from "../ops/health/store-watch.ts";
import { LeakWatch } from "../ops/leaks/leak-watch.ts";
import { NotificationWatch } from "../ops/monitoring/notification-watch.ts";
import { StartProgress } from "../ops/start-progress.ts";
import type { RunStore } from "../runs/record.ts";
import { holdStore } from "../runs/store/held-store.ts";
import { StoreGate } from "../runs/store/store-gate.ts";
import { ensureSecret } from "../secrets/secret-file.ts";
import { createRuntimes } from "./create-runtimes.ts";
import { createLog } from "./log.ts";
import { ensureSocketFolder, removeSocketFolder } from "./private-directory.ts";
import { buildServices, type Services } from "./services.ts";
import { startServices, waitBriefly } from "./start-services.ts";
import { takeUser } from "./take-user.ts";

export interface Daemon {
  info: DaemonInfo;
  log: Logger;
  /** Stops the daemon. Its runs go on. */
  stop(): Promise<void>;
}

/** Wires the parts together and serves. Every step that can fail comes before any that starts a lasting process. */
export async function startDaemon(options: DaemonOptions): Promise<Daemon> {
  const { dataDir } = options;
  const { self, storeUrl } = takeUser();
  const ownership = acquireOwnership(dataDir, { action: "daemon_start" });
  const settings = loadSettings(dataDir, options.flags, { ...self.env, WARDEN_STORE_URL: storeUrl });
  const agents = loadAgents(settings.agents);
  const doubts = { blankKeys: findBlankKeys(dataDir.config), publicProjects: settings.web.public_projects };
  const tcp = await Listener.onAddress(settings.addr);

  const gate = new StoreGate<Services>();
  const progress = new StartProgress(dataDir);
  tcp.answerEarly = (...exchange) => progress.text !== null && answerProbe(progress.text, ...exchange);
  function onProgress(text: string): void {
    progress.note(text);
    options.onProgress(text);
  }
  progress.note("verifying the store");
  const store = await holdStore({ ...options, onProgress }, settings, gate).finally(() => progress.end());
  const log = createLog(dataDir.daemonLog, options.echoLog);
  const tokens = await NamedTokens.load(dataDir, log);
  const runTokens = await RunTokens.load(dataDir, gate);
  ensureSocketFolder(dataDir);
  // This socket opens before any run is launched, so that a run's first request waits and is not refused.
  const forRuns = await Listener.onSocket(dataDir.runSocket);

  const table = systemTable();
  const { binary, timeout: timeoutMs } = settings.tmux;
  const tmux = new Tmux({ dataDir, table, binary, timeoutMs, env: self.env });
  const installation = installationOf(dataDir.root, await ensureSecret(dataDir.runTokenKey));
  const machine = { dataDir, settings, table, tmux, self, installation };
  const { runner } = options.programs;
  const runtimes = createRuntimes(machine, runner);
  const notifier = new Notifier(dataDir.notifyLedger, settings.notify, self.env);
  const copies = new Copies(options, log);
  const foundation = {
    copies,
    dataDir,
    settings,
    agents,
    log,
    notifier,
    table,
    runtimes,
    runner,
    runTokens,
    self,
  };
  const openGate = (opened: RunStore): Promise<void> =>
    gate.open(() => buildServices(foundation, opened, gate.runChanged));
  if (store.first) await openGate(store.first);

  const scanner = new TmuxScanner(dataDir, runtimes, gate, log);
  const storeWatch = new StoreWatch(store, gate, settings.scrub_interval);
  const leaks = new LeakWatch({ ...machine, runtimes }, gate);
  const health = new Health(
    dataDir,
    tmux,
    runtimes,
    notifier,
    log,
    gate,
    scanner,
    storeWatch,
    leaks,
    copies,
    doubts,
  );
  tmux.onAnswer = () => void scanner.scan();
  gate.degraded.add(() => health.review());
  gate.suspended.add(() => health.review());
  scanner.scanned.add((sight) => {
    void runtimes.probeAll();
    gate.servicesIfWhole?.onScan(sight);
    // A visit's runner may be loaded from an older copy too.
    if (gate.servicesIfWhole?.visits.isIdle) copies.prune(gate.servicesIfWhole.fleet);
    health.review();
  });
  await startServices(gate, scanner);
  void leaks.chore.refresh();
  const cockpitUrl = settings.web.origins[0] ?? tcp.url;
  await new NotificationWatch(notifier, log, gate, cockpitUrl).start(health, scanner);

  const started_at = new Date().toISOString();
  const info = { pid: process.pid, url: tcp.url, version: VERSION, data_dir: dataDir.root, started_at };
  const byToken = bearer([runTokens, tokens]);
  const cockpit = openCockpit({
    dataDir,
    settings,
    self,
    log,
    gate,
    health,
    tokens,
    byToken,
    folder: options.cockpit,
  });
  const handlers = {
    ...statusHandlers({ gate, self, agents, runtimes, health, storeWatch, info }),
    ...accessHandlers(tokens),
    ...dispatchHandlers(gate),
    ...projectHandlers(gate, self.home),
    ...scheduleHandlers(gate),
    ...spendHandlers(gate),
    ...readHandlers(gate, dataDir),
    ...archiveHandlers(gate),
    ...metricsHandlers({ dataDir, runtimes, notifier, gate, health }),
    ...notifyHandlers({ dataDir, self, notifier, cockpitUrl }),
    ...controlHandlers(gate),
    ...terminalHandlers(gate, tmux, dataDir),
    ...deliveryHandlers(gate),
    ...comparisonHandlers(gate),
    ...landingHandlers(gate),
    ...visitHandlers(gate),
    ...cockpit.handlers,
  };
  const socket = await Listener.onSocket(dataDir.daemonSocket);
  const permit = createPermit(gate);
  socket.serve(createApp(handlers, socketOwner(), permit, log));
  forRuns.serve(createApp(handlers, byToken, permit, log));
  tcp.serve(cockpit.withPages(createApp(cockpit.withVisitors(handlers), cockpit.identify, permit, log)));
  // The pid is left out, because the logger adds it to every line.
  log.info({ ...info, pid: undefined }, "started");
  store.afterOutage(async (reopened) => {
    await openGate(reopened);
    for (const listener of [socket, tcp, forRuns]) listener.cutStreams();
    void startServices(gate, scanner);
  });

  async function stop(): Promise<void> {
    for (const listener of [socket, tcp, forRuns]) listener.close();
    scanner.stop();
    await waitBriefly(Promise.all([gate.servicesIfWhole?.stop(), leaks.chore.stop(), notifier.flush()]));
    notifier.stop();
    await storeWatch.stop();
    await tmux.close();
    await store.close();
    // A sandbox that is still running has the folder mounted.
    if (gate.servicesIfWhole?.fleet.active().length === 0) removeSocketFolder(dataDir);
    log.info("stopped");
    ownership.release();
  }
  return { info, log, stop };
}
