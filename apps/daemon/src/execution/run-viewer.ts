import type { Listeners } from "@warden/async";
import type { Run } from "@warden/protocol";
import type { Queue } from "../admission/queue/queue.ts";
import { describeUsageWait } from "../admission/queue/usage-waits.ts";
import type { Runtimes } from "../admission/runtimes.ts";
import type { LandingStates } from "../changes/landing/landing-states.ts";
import type { Fleet } from "../runs/fleet.ts";
import type { RunRecord } from "../runs/record.ts";
import { type Circumstances, viewOf } from "../runs/view.ts";
import type { Budgets } from "../spend/budgets.ts";
import type { AgentUsage } from "../spend/usage/agent-usage.ts";
import type { Supervisor } from "./supervision/supervisor.ts";

/** Shows a run as it is at this moment, and tells `shown` whenever that may have changed. */
export class RunViewer {
  private readonly circumstances: Circumstances;
  private wereBlind: string;

  constructor(
    private readonly fleet: Fleet,
    private readonly runtimes: Runtimes,
    queue: Queue,
    budgets: Budgets,
    usage: AgentUsage,
    supervisor: Supervisor,
    landings: LandingStates,
    private readonly shown: Listeners<RunRecord>,
  ) {
    this.circumstances = {
      waitingFor: (record) => queue.waitingFor(record),
      usageWaitOf: (record) => describeUsageWait(usage, record),
      landingOf: (changeId) => landings.of(changeId),
      trouble: (id) => supervisor.troubleOf(id)?.message ?? null,
      isBlind: (record) => runtimes.isBlind(runtimes.of(record)),
      isRemote: (record) => runtimes.of(record).isRemote === true,
    };
    this.wereBlind = this.blindRuntimes();

    const showQueued = (): void => this.showAll(fleet.inState("queued").values());
    fleet.changed.add((record) => shown.emit(record));
    fleet.amended.add((record) => shown.emit(record));
    queue.pauseChanged.add(showQueued);
    budgets.changed.add(showQueued);
    usage.limitsChanged.add(showQueued);
    supervisor.troubleChanged.add((id) => this.showAll([fleet.get(id)]));
    landings.changed.add(({ runs }) => void this.showStored(runs));
  }

  view(record: RunRecord): Run {
    return viewOf(record, this.circumstances);
  }

  /** A runtime that loses or regains sight changes the activity of its runs, though no record changes. */
  onScan(): void {
    const areBlind = this.blindRuntimes();
    if (areBlind !== this.wereBlind) this.showAll(this.fleet.all());
    this.wereBlind = areBlind;
  }

  private async showStored(ids: string[]): Promise<void> {
    for (const id of ids) {
      // A store that cannot be read cuts every reader off, and each then starts from a fresh snapshot.
      const stored = await this.fleet.find(id).catch(() => null);
      this.showAll([this.fleet.get(id) ?? stored ?? undefined]);
    }
  }

  private showAll(records: Iterable<RunRecord | undefined>): void {
    for (const record of records) if (record) this.shown.emit(record);
  }

  private blindRuntimes(): string {
    const { runtimes } = this;
    return [runtimes.local, ...runtimes.inUse()]
      .filter((each) => runtimes.isBlind(each))
      .map(({ name }) => name)
      .join();
  }
}
