import { setTimeout as sleep } from "node:timers/promises";
import { Listeners } from "@warden/async";
import { countOf, type HealthCheck, type HealthReport, VERSION } from "@warden/protocol";
import type { Copies } from "../builds/copies.ts";
import type { Host } from "../core/host.ts";
import type { CoreKeeper } from "../core/keeper.ts";
import type { LeakWatch } from "../leaks/leak-watch.ts";
import { schedulesCheck } from "../schedules/check.ts";
import type { Lookout } from "../supervision/lookout.ts";
import { ok, warn } from "./check.ts";
import { diskCheck } from "./disk-check.ts";
import type { StoreWatch } from "./store-watch.ts";
import { sightCheck, tmuxCheck, tmuxHealth } from "./tmux-checks.ts";

interface HealthParts {
  host: Host;
  keeper: CoreKeeper;
  lookout: Lookout;
  store: StoreWatch;
  leaks: LeakWatch;
  copies: Copies;
}

// A healthy scan takes milliseconds. A report must not wait out a wedged one.
const FRESH_SCAN_PATIENCE_MS = 500;

export class Health {
  /** When a check's status changes. */
  readonly changed = new Listeners<HealthReport>();
  private statuses = new Map<string, HealthCheck["status"]>();

  constructor(private readonly parts: HealthParts) {}

  /** As of the last scan. */
  report(): HealthReport {
    const { host, keeper, store, leaks, copies } = this.parts;
    const knowsRuns = keeper.obstacle === null;
    const checks = [
      this.daemonCheck(),
      store.check(),
      tmuxCheck(host),
      sightCheck(host.runtimes.local.sight, knowsRuns),
      ...host.runtimes.checks(),
      leaks.check(),
      diskCheck(host.dataDir.root),
      ...copies.checks(),
      ...(keeper.coreIfWhole ? [schedulesCheck(keeper.coreIfWhole.schedules.records())] : []),
      ...(keeper.coreIfWhole ? [keeper.coreIfWhole.archivist.check()] : []),
      ...(host.notifier.isOn ? [host.notifier.check()] : []),
    ];
    return {
      healthy: checks.every(({ status }) => status !== "fail"),
      checks,
      tmux: tmuxHealth(host, knowsRuns),
    };
  }

  async freshReport(): Promise<HealthReport> {
    const { host, lookout, leaks } = this.parts;
    const looked = Promise.all([lookout.scan(), host.runtimes.probeAll()]);
    await Promise.race([looked.then(() => leaks.chore.refresh()), sleep(FRESH_SCAN_PATIENCE_MS)]);
    return this.report();
  }

  /** Logs and announces what has changed since it was last called. */
  review(): void {
    const report = this.report();
    const changes = report.checks.filter(({ name, status }) => status !== (this.statuses.get(name) ?? "ok"));
    this.statuses = new Map(report.checks.map(({ name, status }) => [name, status]));
    for (const check of changes)
      this.parts.host.log[check.status === "ok" ? "info" : "warn"](check, "health changed");
    if (changes.length > 0) this.changed.emit(report);
  }

  private daemonCheck(): HealthCheck {
    const troubles = this.parts.keeper.coreIfWhole?.supervisor.troubles() ?? [];
    const [first] = troubles;
    if (!first) return ok("daemon", `warden ${VERSION} (pid ${process.pid})`);
    const detail = `it is held up on ${countOf(troubles.length, "run")}; ${first.id}: ${first.error.message}`;
    return warn("daemon", detail, first.error.nextStep);
  }
}
