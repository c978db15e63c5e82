import { Chore } from "@warden/async";
import { toWardenError } from "@warden/base";
import type { HealthCheck } from "@warden/protocol";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import { warn } from "../check.ts";
import { tallyArchive } from "./archive.ts";
import { tallyInventories } from "./inventories.ts";
import { describeLoad, LEAKS, leaksCheck } from "./leaks-check.ts";
import { tallyMirrors } from "./mirrors.ts";
import { tallyPanes } from "./panes.ts";
import { tallyProcesses } from "./processes.ts";
import { RunFolderCount } from "./run-folders.ts";
import { type ServerLoad, ServerMeter } from "./server-load.ts";
import type { Machine, Survey } from "./survey.ts";
import { tallyWorkspaces } from "./workspaces.ts";

const INTERVAL_MS = 10_000;
// A quiet fleet is counted less often: only a change can cause a leak, and reading every process is costly.
const QUIET_INTERVAL_MS = 60_000;

/** Counts what exists against the records, and removes what is proven to be warden's own and finished. */
export class LeakWatch {
  readonly chore = new Chore(
    INTERVAL_MS,
    (signal) => this.count(signal),
    () => this.isDue(),
  );
  private latest = warn(LEAKS, "not counted yet", "ask again in a moment");
  private load: ServerLoad | null = null;
  /** What the last count saw, until a run changes. */
  private counted: { at: number; panes: number } | null = null;
  private readonly meter = new ServerMeter();
  private readonly runFolders = new RunFolderCount();

  constructor(
    private readonly machine: Machine,
    private readonly gate: StoreGate<Pick<Survey, "fleet" | "archivist" | "visits">>,
  ) {
    gate.runChanged.add(() => {
      this.counted = null;
    });
  }

  check(): HealthCheck {
    const obstacle = this.obstacle();
    if (obstacle === null) return this.latest;
    const detail = [`nothing is counted or cleaned while ${obstacle}`, describeLoad(this.load)].filter(
      Boolean,
    );
    return warn(LEAKS, detail.join("; "), "see to the failing check first");
  }

  private isDue(): boolean {
    const { sight } = this.machine.runtimes.local;
    if (!this.counted || this.latest.status !== "ok" || sight?.kind !== "clear") return true;
    return (
      sight.panes.length !== this.counted.panes ||
      performance.now() - this.counted.at > QUIET_INTERVAL_MS - INTERVAL_MS
    );
  }

  private obstacle(): string | null {
    if (this.gate.damage) return "the store is degraded";
    if (this.gate.obstacle) return "the store is unavailable";
    return this.machine.runtimes.local.sight?.kind === "clear" ? null : "sight has failed";
  }

  private async count(signal: AbortSignal): Promise<void> {
    const { machine, gate } = this;
    const { server } = machine.tmux;
    this.load = server && (await this.meter.read(machine.table, server.process.pid).catch(() => null));
    const { sight } = machine.runtimes.local;
    const services = gate.servicesIfWhole;
    if (!services || sight?.kind !== "clear") return;

    this.counted = { at: performance.now(), panes: sight.panes.length };
    const survey: Survey = {
      ...machine,
      fleet: services.fleet,
      archivist: services.archivist,
      visits: services.visits,
      panes: sight.panes,
      mayClean: () => !signal.aborted && !this.obstacle() && gate.servicesIfWhole === services,
    };
    try {
      // Processes are cleaned up first, because a pane closes when its process ends.
      const processes = await tallyProcesses(survey);
      const panes = await tallyPanes(survey);
      const tallies = [
        panes,
        processes,
        await tallyWorkspaces(survey),
        await this.runFolders.tally(survey),
        tallyArchive(survey, this.runFolders.setAside),
        await tallyMirrors(survey),
        ...(await tallyInventories(survey)),
      ];
      this.latest = leaksCheck(tallies, this.load, panes.strays.length >= machine.settings.tmux.max_panes);
    } catch (thrown) {
      const { message, nextStep } = toWardenError(thrown);
      this.latest = warn(LEAKS, `could not count: ${message}`, nextStep);
    }
  }
}
