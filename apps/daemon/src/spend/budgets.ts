import { Listeners } from "@warden/async";
import { dayOf, roundUsd } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import type { Budget } from "@warden/protocol";
import { type DailyAllowance, hasRunner, reviseAllowance } from "@warden/run-folder";
import type { Settings } from "@warden/settings";
import type { Logger } from "pino";
import type { Projects } from "../repos/projects/projects.ts";
import type { Fleet } from "../runs/fleet.ts";
import { attemptOf } from "../runs/places.ts";
import { type RunRecord, type StopOrder, WARDEN } from "../runs/record.ts";
import { amend } from "../runs/transitions.ts";
import type { Ledger } from "./ledger.ts";

// The grace is short, since a harness may pay for another reply while it winds down.
const GRACE_MS = 1000;

/** The daily budgets of the fleet and its projects. They do not apply to commands, which cost nothing. */
export class Budgets {
  /** Emits when a budget runs out, or has money again. */
  readonly changed = new Listeners();
  private wereSpent = "[]";

  constructor(
    private readonly dataDir: DataDir,
    private readonly settings: Pick<Settings, "max_usd_per_day">,
    private readonly log: Logger,
    private readonly fleet: Fleet,
    private readonly projects: Projects,
    private readonly ledger: Ledger,
  ) {}

  /** From now on, the budgets are enforced whenever money is spent or a project changes. */
  start(): void {
    this.reviseAllowances();
    this.ledger.changed.add(() => this.enforce());
    this.projects.changed.add(() => {
      this.reviseAllowances();
      this.enforce();
    });
  }

  all(): Budget[] {
    return [null, ...this.projects.all().map(({ name }) => name)].flatMap((owner) => this.of(owner));
  }

  /** The budgets that this project's agent runs draw on. */
  over(project: string | null): Budget[] {
    return [...this.of(null), ...(project === null ? [] : this.of(project))];
  }

  holdBack(project: string | null): boolean {
    return this.over(project).some(isSpent);
  }

  allowanceFor({ id, project, command }: RunRecord): DailyAllowance | null {
    const budgets = command === null ? this.over(project) : [];
    if (budgets.length === 0) return null;
    return {
      day: dayOf(Date.now()),
      untilUsd: roundUsd(this.ledger.costOf(id) + Math.min(...budgets.map(({ left_usd }) => left_usd))),
      perDayUsd: Math.min(...budgets.map(({ max_usd_per_day }) => max_usd_per_day)),
    };
  }

  /** Tells the runners of budgets that may have been changed. */
  private reviseAllowances(): void {
    for (const record of this.spending()) {
      const { folder } = attemptOf(this.dataDir, record);
      try {
        if (hasRunner(folder)) reviseAllowance(folder, this.allowanceFor(record));
      } catch (err) {
        this.log.warn({ run: record.id, err }, "could not revise a run's daily allowance");
      }
    }
  }

  /** Stops the runs whose budget is spent. Call it when money is spent, and often enough to notice midnight. */
  enforce(): void {
    const spent = this.all().filter(isSpent);
    for (const { id, project, internal } of spent.length > 0 ? this.spending() : []) {
      const budget = spent.find((each) => each.project === null || each.project === project);
      if (budget && !internal.stop) this.stop(id, budget);
    }
    const areSpent = JSON.stringify(spent.map(({ project }) => project));
    if (areSpent === this.wereSpent) return;
    this.wereSpent = areSpent;
    this.changed.emit();
  }

  private of(project: string | null): Budget[] {
    const { settings, projects, ledger } = this;
    const max_usd_per_day = (project === null ? settings : projects.get(project))?.max_usd_per_day;
    if (!max_usd_per_day) return [];
    const left_usd = Math.max(0, roundUsd(max_usd_per_day - ledger.spent(dayOf(Date.now()), project)));
    return [{ project, max_usd_per_day, left_usd }];
  }

  private spending(): RunRecord[] {
    return this.fleet.active().filter(maySpend);
  }

  private stop(id: string, { project, max_usd_per_day }: Budget): void {
    const owner = project === null ? "the fleet" : `the project "${project}"`;
    const stop: StopOrder = {
      state: "failed",
      reason: "budget_exceeded",
      detail: `${owner} has spent its daily budget of $${max_usd_per_day}`,
      actor: WARDEN,
      at: new Date().toISOString(),
      graceMs: GRACE_MS,
    };
    this.fleet
      .update(id, (current) =>
        maySpend(current) && !current.internal.stop ? amend(current, { internal: { stop } }) : null,
      )
      .catch((err) => this.log.warn({ run: id, err }, "could not stop a run whose budget is spent"));
  }
}

function isSpent({ left_usd }: Budget): boolean {
  return left_usd === 0;
}

function maySpend({ command, state }: RunRecord): boolean {
  return command === null && (state === "starting" || state === "running");
}
