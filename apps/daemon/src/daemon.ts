import os from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { acquireOwnership } from "@warden/locking";
import { Notifier } from "@warden/notify";
import { systemTable } from "@warden/processes";
import {
  type DaemonInfo,
  type DaemonOptions,
  type Environment,
  isWardenError,
  VERSION,
} from "@warden/protocol";
import { loadSettings } from "@warden/protocol/settings";
import { installationOf } from "@warden/runtimes";
import { Tmux } from "@warden/tmux";
import type { Logger } from "pino";
import { bearer, socketOwner } from "./access/identity.ts";
import { NamedTokens } from "./access/named-tokens.ts";
import { createPermit } from "./access/permit.ts";
import { RunTokens } from "./access/run-tokens.ts";
import { ensureSecret } from "./access/secret-file.ts";
import { Copies } from "./builds/copies.ts";
import { openCockpit } from "./cockpit/cockpit.ts";
import { buildCore } from "./core/core.ts";
import type { Host } from "./core/host.ts";
import { CoreKeeper } from "./core/keeper.ts";
import { loadAgents } from "./dispatch/agents.ts";
import { attemptOf } from "./fleet/places.ts";
import type { RunStore } from "./fleet/record.ts";
import { Health } from "./health/health.ts";
import { StoreWatch } from "./health/store-watch.ts";
import { createApp } from "./http/app.ts";
import { apiHandlers } from "./http/handlers/index.ts";
import { Listener } from "./http/listen.ts";
import { LeakWatch } from "./leaks/leak-watch.ts";
import { NewsWatch } from "./monitoring/news-watch.ts";
import { createRuntimes } from "./runtimes/create.ts";
import { createLog } from "./startup/log.ts";
import { ensureSocketFolder, removeSocketFolder } from "./startup/private-directory.ts";
import { holdStore } from "./store/held-store.ts";
import { Lookout } from "./supervision/lookout.ts";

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

  const keeper = new CoreKeeper();
  const store = await holdStore(options, settings, keeper);
  const log = createLog(dataDir.daemonLog, options.echoLog);
  const tokens = await NamedTokens.load(dataDir, log);
  const runTokens = await RunTokens.load(dataDir, keeper);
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
  const host: Host = { ...machine, agents, log, notifier, runtimes, runTokens };
  if (store.first) await holdCore(host, store.first, keeper);

  const active = () =>
    (keeper.coreIfWhole?.fleet.active() ?? [])
      .filter((record) => runtimes.of(record).hasPanes)
      .map((record) => attemptOf(dataDir, record));
  const lookout = new Lookout(runtimes.local, active, log);
  const storeWatch = new StoreWatch(store, keeper, settings.scrub_interval);
  const leaks = new LeakWatch(host, keeper);
  const copies = new Copies(options, log);
  const health = new Health({ host, keeper, lookout, store: storeWatch, leaks, copies });
  tmux.onAnswer = () => void lookout.scan();
  keeper.degraded.add(() => health.review());
  keeper.suspended.add(() => health.review());
  lookout.scanned.add((sight) => {
    void runtimes.probeAll();
    keeper.coreIfWhole?.onScan(sight);
    if (keeper.coreIfWhole) copies.prune(keeper.coreIfWhole.fleet);
    health.review();
  });
  await setGoing(keeper, lookout);
  void leaks.chore.refresh();
  await new NewsWatch(host, keeper).start(health, lookout);

  const started_at = new Date().toISOString();
  const info = { pid: process.pid, url: tcp.url, version: VERSION, data_dir: dataDir.root, started_at };
  const byToken = bearer([runTokens, tokens]);
  const cockpit = openCockpit({ host, keeper, health, tokens, byToken, folder: options.cockpit });
  const handlers = {
    ...apiHandlers({ host, keeper, health, storeWatch, tokens, info }),
    ...cockpit.handlers,
  };
  const socket = await Listener.onSocket(dataDir.daemonSocket);
  const permit = createPermit(keeper);
  socket.serve(createApp(handlers, socketOwner(), permit, log));
  forRuns.serve(createApp(handlers, byToken, permit, log));
  tcp.serve(cockpit.withPages(createApp(cockpit.withVisitors(handlers), cockpit.identify, permit, log)));
  // Each line has the pid already.
  log.info({ ...info, pid: undefined }, "started");
  store.afterOutage(async (reopened) => {
    await holdCore(host, reopened, keeper);
    for (const listener of [socket, tcp, forRuns]) listener.cutStreams();
    void setGoing(keeper, lookout);
  });

  async function stop(): Promise<void> {
    for (const listener of [socket, tcp, forRuns]) listener.close();
    lookout.stop();
    await Promise.race([
      Promise.all([keeper.coreIfWhole?.stop(), leaks.chore.stop(), notifier.flush()]),
      sleep(STEP_PATIENCE_MS),
    ]);
    notifier.stop();
    await storeWatch.stop();
    await tmux.close();
    await store.close();
    // A sandbox that is still running has the folder mounted.
    if (keeper.coreIfWhole?.fleet.active().length === 0) removeSocketFolder(dataDir);
    log.info("stopped");
    ownership.release();
  }
  return { info, log, stop };
}

async function holdCore(host: Host, store: RunStore, keeper: CoreKeeper): Promise<void> {
  try {
    keeper.hold(await buildCore(host, store, keeper.runChanged));
  } catch (error) {
    // The store has told the keeper already.
    if (!isWardenError(error, "store_degraded")) throw error;
  }
}

/** All that a new core needs to get going. It is done again after each outage of the store. */
async function setGoing(keeper: CoreKeeper, lookout: Lookout): Promise<void> {
  const core = keeper.coreIfWhole;
  await Promise.all([lookout.scan(), Promise.race([core?.supervisor.start(), sleep(STEP_PATIENCE_MS)])]);
  // After the first pass, so that a run that a reboot ended is not taken for an active one.
  if (keeper.coreIfWhole === core) core?.schedules.ticker.start();
}
