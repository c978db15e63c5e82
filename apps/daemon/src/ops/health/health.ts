import { setTimeout as sleep } from "node:timers/promises";
import { Listeners } from "@warden/async";
import { countOf, VERSION } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import type { Notifier } from "@warden/notify";
import type { HealthCheck, HealthReport } from "@warden/protocol";
import type { Tmux } from "@warden/tmux";
import type { Logger } from "pino";
import type { Runtimes } from "../../admission/runtimes.ts";
import type { IssuePolling } from "../../automation/issues/load.ts";
import type { Schedules } from "../../automation/schedules/schedules.ts";
import type { Poller } from "../../automation/watching/poller.ts";
import type { Supervisor } from "../../execution/supervision/supervisor.ts";
import type { TmuxScanner } from "../../execution/supervision/tmux-scanner.ts";
import type { Projects } from "../../repos/projects/projects.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { Archivist } from "../archive/archivist.ts";
import type { Copies } from "../builds/copies.ts";
import { ok, warn } from "../check.ts";
import type { LeakWatch } from "../leaks/leak-watch.ts";
import { type ConfigDoubts, configChecks } from "./config-check.ts";
import { diskCheck } from "./disk-check.ts";
import { issuesChecks } from "./issues-check.ts";
import { runtimeChecks } from "./runtime-checks.ts";
import { schedulesCheck } from "./schedules-check.ts";
import type { StoreWatch } from "./store-watch.ts";
import { sightCheck, tmuxCheck, tmuxHealth } from "./tmux-checks.ts";
import { watchesChecks } from "./watches-check.ts";

interface CheckedServices {
  issues: IssuePolling;
  schedules: Schedules;
  poller: Poller;
  projects: Projects;
  archivist: Archivist;
  supervisor: Supervisor;
}

// A healthy scan takes milliseconds. A report must not wait out a wedged one.
const FRESH_SCAN_PATIENCE_MS = 500;

export class Health {
  /** Emits when a check's status changes. */
  readonly changed = new Listeners<HealthReport>();
  private statuses = new Map<string, HealthCheck["status"]>();

  constructor(
    private readonly dataDir: DataDir,
    private readonly tmux: Tmux,
    private readonly runtimes: Runtimes,
    private readonly notifier: Notifier,
    private readonly log: Logger,
    private readonly gate: StoreGate<CheckedServices>,
    private readonly scanner: TmuxScanner,
    private readonly store: StoreWatch,
    private readonly leaks: LeakWatch,
    private readonly copies: Copies,
    private readonly doubts: ConfigDoubts,
  ) {}

  /** The report as of the last scan. */
  report(): HealthReport {
    const { dataDir, tmux, runtimes, notifier, gate, store, leaks, copies } = this;
    const knowsRuns = gate.obstacle === null;
    const checks = [
      this.daemonCheck(),
      store.check(),
      tmuxCheck(tmux, runtimes.local.sight),
      sightCheck(runtimes.local.sight, knowsRuns),
      ...runtimeChecks(runtimes),
      leaks.check(),
      diskCheck(dataDir.root),
      ...copies.checks(),
      ...configChecks(this.doubts, gate.servicesIfWhole?.projects.all().map(({ name }) => name) ?? null),
      ...issuesChecks(gate.servicesIfWhole?.issues.polled() ?? []),
      ...(gate.servicesIfWhole ? [schedulesCheck(gate.servicesIfWhole.schedules.records())] : []),
      ...(gate.servicesIfWhole ? [gate.servicesIfWhole.archivist.check()] : []),
      ...watchesChecks(gate.servicesIfWhole?.poller.watched() ?? []),
      ...(notifier.isOn ? [notifier.check()] : []),
    ];
    return {
      healthy: checks.every(({ status }) => status !== "fail"),
      checks,
      tmux: tmuxHealth(tmux, runtimes, dataDir, knowsRuns),
    };
  }

  async freshReport(): Promise<HealthReport> {
    const { runtimes, scanner, leaks } = this;
    const looked = Promise.all([scanner.scan(), runtimes.probeAll()]);
    await Promise.race([looked.then(() => leaks.chore.refresh()), sleep(FRESH_SCAN_PATIENCE_MS)]);
    return this.report();
  }

  /** Logs and announces what has changed since it was last called. */
  review(): void {
    const report = this.report();
    const changes = report.checks.filter(({ name, status }) => status !== (this.statuses.get(name) ?? "ok"));
    this.statuses = new Map(report.checks.map(({ name, status }) => [name, status]));
    for (const check of changes) this.log[check.status === "ok" ? "info" : "warn"](check, "health changed");
    if (changes.length > 0) this.changed.emit(report);
  }

  private daemonCheck(): HealthCheck {
    const troubles = this.gate.servicesIfWhole?.supervisor.troubles() ?? [];
    const [first] = troubles;
    if (!first) return ok("daemon", `warden ${VERSION} (pid ${process.pid})`);
    const detail = `it is held up on ${countOf(troubles.length, "run")}; ${first.id}: ${first.error.message}`;
    return warn("daemon", detail, first.error.nextStep);
  }
}
