import { Listeners } from "@warden/async";
import { dayOf, roundUsd } from "@warden/base";
import type { DataDir } from "@warden/base/data-dir";
import type { Budget } from "@warden/protocol";
import {
  type DailyAllowance,
  describeSpentBudget,
  hasRunner,
  reviseAllowance,
  writeSharedBudgets,
} from "@warden/run-folder";
import type { Settings } from "@warden/settings";
import type { Logger } from "pino";
import type { Projects } from "../repos/projects/projects.ts";
import type { Fleet } from "../runs/fleet.ts";
import { WARDEN } from "../runs/history.ts";
import { attemptOf } from "../runs/places.ts";
import type { RunRecord, StopOrder } from "../runs/record.ts";
import { amend } from "../runs/transitions.ts";
import { allowanceOf, type Spender, sharedBudgetsOf } from "./divide.ts";
import type { Ledger } from "./ledger.ts";

// The grace is short, since a harness may pay for another reply while it winds down.
const GRACE_MS = 1000;

/** The daily budgets of the fleet and its projects. They do not apply to commands, which cost nothing. */
export class Budgets {
  /** Emits when a budget runs out, or has money again. */
  readonly changed = new Listeners();
  private wereSpent = "[]";
  private sharedBasis = "";
  private hasReserved = false;

  constructor(
    private readonly dataDir: DataDir,
    private readonly settings: Pick<Settings, "max_usd_per_day">,
    private readonly log: Logger,
    private readonly fleet: Fleet,
    private readonly projects: Projects,
    private readonly ledger: Ledger,
    private readonly isRemote: (record: RunRecord) => boolean,
  ) {}

  /** From now on, the budgets are enforced whenever money is spent or a project changes. */
  start(): void {
    this.revise();
    this.ledger.changed.add(() => this.enforce());
    this.projects.changed.add(() => {
      this.revise();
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

  allowanceFor(record: RunRecord): DailyAllowance | null {
    const budgets = record.command === null ? this.over(record.project) : [];
    if (budgets.length === 0) return null;
    const own = this.spenderOf(record);
    // Only a pod's allowance depends on the other runs.
    const others = own.isRemote ? this.spending().filter(({ id }) => id !== record.id) : [];
    return allowanceOf(own, [own, ...others.map((each) => this.spenderOf(each))], budgets, dayOf(Date.now()));
  }

  /** Tells the runners which agents draw on each budget, and the pods their shares. No agent may start before this. */
  share(): void {
    const budgets = this.all();
    const records = budgets.length > 0 ? this.spending() : [];
    const spenders = records.map((record) => this.spenderOf(record));
    const day = dayOf(Date.now());
    const basis = JSON.stringify([spenders, budgets, day]);
    if (basis === this.sharedBasis) return;
    this.reviseAllowances(records.filter(this.isRemote));
    writeSharedBudgets(this.dataDir.budgets, sharedBudgetsOf(spenders, budgets, day));
    this.sharedBasis = basis;
    this.hasReserved = spenders.some(({ isRemote }) => isRemote);
  }

  /** Tells the runners of budgets that may have been changed. */
  private revise(): void {
    this.reviseAllowances(this.spending());
    this.tryToShare();
  }

  private tryToShare(): void {
    try {
      this.share();
    } catch (err) {
      this.log.warn({ err }, "could not tell the runners of the daily budgets");
    }
  }

  private reviseAllowances(records: RunRecord[]): void {
    for (const record of records) {
      const { folder } = attemptOf(this.dataDir, record);
      try {
        if (hasRunner(folder)) reviseAllowance(folder, this.allowanceFor(record));
      } catch (err) {
        this.log.warn({ run: record.id, err }, "could not revise a run's daily allowance");
      }
    }
  }

  private spenderOf(record: RunRecord): Spender {
    return {
      project: record.project,
      attemptDir: attemptOf(this.dataDir, record).folder.dir,
      costUsd: this.ledger.costOf(record.id),
      isRemote: this.isRemote(record),
    };
  }

  /** Stops the runs whose budget is spent. Call it when money is spent, and often enough to notice midnight. */
  enforce(): void {
    // The shares follow the spend, so that no run stops at its share while the budget has money.
    if (this.hasReserved) this.tryToShare();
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
    const spent = ledger.spent(dayOf(Date.now()), project);
    const left_usd = Math.max(0, roundUsd(max_usd_per_day - spent));
    return [{ project, max_usd_per_day, left_usd, spent_usd: roundUsd(spent) }];
  }

  private spending(): RunRecord[] {
    return this.fleet.active().filter(maySpend);
  }

  private stop(id: string, { project, max_usd_per_day }: Budget): void {
    const stop: StopOrder = {
      state: "failed",
      reason: "budget_exceeded",
      detail: describeSpentBudget(project, max_usd_per_day),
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
