import os from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { isWardenError, VERSION } from "@warden/base";
import { acquireOwnership } from "@warden/locking";
import { Notifier } from "@warden/notify";
import { systemTable } from "@warden/processes";
import type { DaemonInfo, Environment } from "@warden/protocol";
import { installationOf } from "@warden/runtimes";
import { type DaemonOptions, loadSettings } from "@warden/settings";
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
import { controlHandlers } from "../api/handlers/controls.ts";
import { deliveryHandlers } from "../api/handlers/delivery.ts";
import { dispatchHandlers } from "../api/handlers/dispatch.ts";
import { metricsHandlers } from "../api/handlers/metrics.ts";
import { projectHandlers } from "../api/handlers/projects.ts";
import { readHandlers } from "../api/handlers/reads.ts";
import { scheduleHandlers } from "../api/handlers/schedules.ts";
import { spendHandlers } from "../api/handlers/spend.ts";
import { statusHandlers } from "../api/handlers/status.ts";
import { terminalHandlers } from "../api/handlers/terminal.ts";
import { createApp } from "../api/http/app.ts";
import { Listener } from "../api/http/listen.ts";
import { TmuxScanner } from "../execution/supervision/tmux-scanner.ts";
import { Copies } from "../ops/builds/copies.ts";
import { Health } from "../ops/health/health.ts";
import { StoreWatch } from "../ops/health/store-watch.ts";
import { LeakWatch } from "../ops/leaks/leak-watch.ts";
import { NotificationWatch } from "../ops/monitoring/notification-watch.ts";
import { attemptOf } from "../runs/places.ts";
import type { RunStore } from "../runs/record.ts";
import { holdStore } from "../runs/store/held-store.ts";
import { StoreGate } from "../runs/store/store-gate.ts";
import { ensureSecret } from "../secrets/secret-file.ts";
import { createRuntimes } from "./create-runtimes.ts";
import { createLog } from "./log.ts";
import { ensureSocketFolder, removeSocketFolder } from "./private-directory.ts";
import { buildServices, type Foundation, type Services } from "./services.ts";

export interface Daemon {
  info: DaemonInfo;
  log: Logger;
  /** Runs go on. */
  stop(): Promise<void>;
}

/** How long start-up and stopping wait for steps that are under way. Each can be left and taken up again. */
const STEP_PATIENCE_MS = 1000;

/** Wires the parts together and serves. Nothing that outlives the process is started before all that can refuse. */
export async function startDaemon(options: DaemonOptions): Promise<Daemon> {
  const { dataDir } = options;
  const { WARDEN_STORE_URL, ...env } = process.env as Environment;
  // It holds a password, which no child of the daemon is to inherit.
  delete process.env.WARDEN_STORE_URL;
  const self = { home: os.homedir(), env, umask: process.umask(0o077) };
  const ownership = acquireOwnership(dataDir, { action: "daemon_start" });
  const settings = loadSettings(dataDir, options.flags, { ...env, WARDEN_STORE_URL });
  const agents = loadAgents(settings.agents);
  const tcp = await Listener.onAddress(settings.addr);

  const gate = new StoreGate<Services>();
  const store = await holdStore(options, settings, gate);
  const log = createLog(dataDir.daemonLog, options.echoLog);
  const tokens = await NamedTokens.load(dataDir, log);
  const runTokens = await RunTokens.load(dataDir, gate);
  ensureSocketFolder(dataDir);
  // Before any run is launched, so that its first request waits and is not refused.
  const forRuns = await Listener.onSocket(dataDir.runSocket);

  const table = systemTable();
  const { binary, timeout: timeoutMs } = settings.tmux;
  const tmux = new Tmux({ dataDir, table, binary, timeoutMs, env: self.env });
  const installation = installationOf(dataDir.root, await ensureSecret(dataDir.runTokenKey));
  const machine = { dataDir, settings, table, tmux, self, installation };
  const runtimes = createRuntimes(machine, options.programs.runner);
  const notifier = new Notifier(dataDir.notifyLedger, settings.notify, self.env);
  const foundation = { dataDir, settings, agents, log, notifier, table, runtimes, runTokens, self };
  if (store.first) await openGate(foundation, store.first, gate);

  const active = () =>
    (gate.servicesIfWhole?.fleet.active() ?? [])
      .filter((record) => runtimes.of(record).hasPanes)
      .map((record) => attemptOf(dataDir, record));
  const scanner = new TmuxScanner(runtimes.local, active, log);
  const storeWatch = new StoreWatch(store, gate, settings.scrub_interval);
  const leaks = new LeakWatch({ ...machine, runtimes }, gate);
  const copies = new Copies(options, log);
  const health = new Health({
    dataDir,
    tmux,
    runtimes,
    notifier,
    log,
    gate,
    scanner,
    store: storeWatch,
    leaks,
    copies,
  });
  tmux.onAnswer = () => void scanner.scan();
  gate.degraded.add(() => health.review());
  gate.suspended.add(() => health.review());
  scanner.scanned.add((sight) => {
    void runtimes.probeAll();
    gate.servicesIfWhole?.onScan(sight);
    if (gate.servicesIfWhole) copies.prune(gate.servicesIfWhole.fleet);
    health.review();
  });
  await setGoing(gate, scanner);
  void leaks.chore.refresh();
  await new NotificationWatch(notifier, log, gate).start(health, scanner);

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
    ...projectHandlers(gate),
    ...scheduleHandlers(gate),
    ...spendHandlers(gate),
    ...readHandlers(gate),
    ...archiveHandlers(gate),
    ...metricsHandlers({ dataDir, runtimes, notifier, gate, health }),
    ...controlHandlers(gate),
    ...terminalHandlers(gate, tmux, dataDir),
    ...deliveryHandlers(gate),
    ...cockpit.handlers,
  };
  const socket = await Listener.onSocket(dataDir.daemonSocket);
  const permit = createPermit(gate);
  socket.serve(createApp(handlers, socketOwner(), permit, log));
  forRuns.serve(createApp(handlers, byToken, permit, log));
  tcp.serve(cockpit.withPages(createApp(cockpit.withVisitors(handlers), cockpit.identify, permit, log)));
  // Each line has the pid already.
  log.info({ ...info, pid: undefined }, "started");
  store.afterOutage(async (reopened) => {
    await openGate(foundation, reopened, gate);
    for (const listener of [socket, tcp, forRuns]) listener.cutStreams();
    void setGoing(gate, scanner);
  });

  async function stop(): Promise<void> {
    for (const listener of [socket, tcp, forRuns]) listener.close();
    scanner.stop();
    await Promise.race([
      Promise.all([gate.servicesIfWhole?.stop(), leaks.chore.stop(), notifier.flush()]),
      sleep(STEP_PATIENCE_MS),
    ]);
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

async function openGate(foundation: Foundation, store: RunStore, gate: StoreGate<Services>): Promise<void> {
  try {
    const services = await buildServices(foundation, store, gate.runChanged);
    gate.open(services, services.stop);
  } catch (error) {
    // The store has told the gate already.
    if (!isWardenError(error, "store_degraded")) throw error;
  }
}

/** Starts new services. It is done again after each outage of the store. */
async function setGoing(gate: StoreGate<Services>, scanner: TmuxScanner): Promise<void> {
  const services = gate.servicesIfWhole;
  await Promise.all([scanner.scan(), Promise.race([services?.supervisor.start(), sleep(STEP_PATIENCE_MS)])]);
  // After the first pass, so that a run that a reboot ended is not taken for an active one.
  if (gate.servicesIfWhole === services) services?.schedules.loop.start();
}
