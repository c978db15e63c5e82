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

interface BudgetParts {
  dataDir: DataDir;
  settings: Settings;
  log: Logger;
  fleet: Fleet;
  projects: Projects;
  ledger: Ledger;
}

// Short, since a harness may buy another reply while it winds down.
const GRACE_MS = 1000;

/** The daily budgets of the fleet and its projects. They pass over commands, which cost nothing. */
export class Budgets {
  /** When one is spent, or is so no longer. */
  readonly changed = new Listeners();
  private wereSpent = "[]";

  constructor(private readonly parts: BudgetParts) {}

  all(): Budget[] {
    return [null, ...this.parts.projects.all().map(({ name }) => name)].flatMap((owner) => this.of(owner));
  }

  /** Those that the agent runs of this project draw on. */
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
      untilUsd: roundUsd(this.parts.ledger.costOf(id) + Math.min(...budgets.map(({ left_usd }) => left_usd))),
      perDayUsd: Math.min(...budgets.map(({ max_usd_per_day }) => max_usd_per_day)),
    };
  }

  /** Tells the runners of budgets that may have been changed. */
  reviseAllowances(): void {
    for (const record of this.spending()) {
      const { folder } = attemptOf(this.parts.dataDir, record);
      try {
        if (hasRunner(folder)) reviseAllowance(folder, this.allowanceFor(record));
      } catch (err) {
        this.parts.log.warn({ run: record.id, err }, "could not revise a run's daily allowance");
      }
    }
  }

  /** Stops the runs whose budget is spent. To be called when money is spent, and often enough to notice midnight. */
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
    const { settings, projects, ledger } = this.parts;
    const max_usd_per_day = (project === null ? settings : projects.get(project))?.max_usd_per_day;
    if (!max_usd_per_day) return [];
    const left_usd = Math.max(0, roundUsd(max_usd_per_day - ledger.spent(dayOf(Date.now()), project)));
    return [{ project, max_usd_per_day, left_usd }];
  }

  private spending(): RunRecord[] {
    return this.parts.fleet.active().filter(maySpend);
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
    this.parts.fleet
      .update(id, (current) =>
        maySpend(current) && !current.internal.stop ? amend(current, { internal: { stop } }) : null,
      )
      .catch((err) => this.parts.log.warn({ run: id, err }, "could not stop a run whose budget is spent"));
  }
}

function isSpent({ left_usd }: Budget): boolean {
  return left_usd === 0;
}

function maySpend({ command, state }: RunRecord): boolean {
  return command === null && (state === "starting" || state === "running");
}
