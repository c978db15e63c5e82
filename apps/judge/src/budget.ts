import fs from "node:fs";
import path from "node:path";
import { dayOf, WardenError } from "@warden/base";

const LEDGER = /^spent-\d{4}-\d\d-\d\d$/;

/** The judge's own dollars for one UTC day: a file of amounts, to which several judges can append at once. */
export class Budget {
  constructor(
    private readonly folder: string,
    private readonly limitUsd: number,
  ) {}

  /**
   * Sets aside the most that a request can cost, before it is sent, so a judge that is killed has never spent unseen.
   * Returns the way to put the true cost in its place.
   */
  reserve(mostUsd: number): (costUsd: number) => void {
    const ledger = this.todaysLedger();
    const note = (usd: number): void => fs.appendFileSync(ledger, `${usd}\n`, { mode: 0o600, flush: true });
    note(mostUsd);
    const amounts = fs.readFileSync(ledger, "utf8").split("\n").map(Number);
    const left = this.limitUsd - amounts.reduce((sum, usd) => sum + (usd || 0), 0);
    if (left >= 0) return (costUsd) => note(costUsd - mostUsd);
    note(-mostUsd);
    throw new WardenError(
      "budget_spent",
      `the judge has $${Math.max(0, left + mostUsd).toFixed(2)} left today, and this verdict could cost $${mostUsd.toFixed(2)}`,
      `${mostUsd > this.limitUsd ? "" : "wait for midnight UTC, or "}raise --max-usd-per-day (judge.max_usd_per_day in config.yaml)`,
    );
  }

  private todaysLedger(): string {
    const today = `spent-${dayOf(Date.now())}`;
    fs.mkdirSync(this.folder, { recursive: true, mode: 0o700 });
    for (const name of fs.readdirSync(this.folder)) {
      if (LEDGER.test(name) && name < today) fs.rmSync(path.join(this.folder, name), { force: true });
    }
    return path.join(this.folder, today);
  }
}
