import { type Client, despiteOutages, type FeedOptions } from "@warden/client";
import { assertAllowed } from "@warden/presentation";
import { type Caller, LIMITS, type Opinion, type Run } from "@warden/protocol";
import { Budget } from "./budget.ts";
import { type Checked, ownCheck, runCheck } from "./check.ts";
import { gatherEvidence } from "./evidence.ts";
import { Model, type ModelOptions } from "./model.ts";
import { parseOpinion } from "./opinion.ts";

export interface JudgeOptions extends ModelOptions, Omit<FeedOptions, "after"> {
  /** For its cursor and what it has spent. */
  folder: string;
  maxUsdPerDay: number;
  /** With none, the run's own check counts. With false, no check does. */
  check: string | false | undefined;
  /** Whose environment the check gets. */
  caller: Caller | undefined;
}

export class Judge {
  private readonly model: Model;
  /** A check is not run again just because the model was busy. */
  private lastCheck: { of: string; run: Checked } | null = null;

  constructor(
    readonly client: Client,
    readonly options: JudgeOptions,
  ) {
    this.model = new Model(options, new Budget(options.folder, options.maxUsdPerDay));
  }

  /** Resolves to the run with its new verdict. Whatever goes wrong throws, and records nothing. */
  async judge(run: Run): Promise<Run> {
    const { client, model, options } = this;
    assertAllowed("judge", run);
    const checkRun = await this.check(run);
    const evidence = await gatherEvidence(client, run, checkRun);
    const { text, costUsd } = await model.ask(JSON.stringify(evidence));
    const opinion = parseOpinion(text, evidence);

    const check = checkRun && {
      run_id: checkRun.id,
      command: checkRun.check.command,
      passed: checkRun.check.status === "passed",
    };
    const body = {
      ...(check && !check.passed ? withFailedCheck(opinion, check.run_id) : opinion),
      model: model.name,
      cost_usd: costUsd,
      abridged: evidence.abridged,
      check,
    };
    // It has been paid for, so it waits for the daemon.
    return despiteOutages(() => client.call("addVerdict", { id: run.id, body }), options);
  }

  private async check(run: Run): Promise<Checked | null> {
    const { check, caller } = this.options;
    if (check === false) return null;
    const own = ownCheck(run, check);
    if (own || !check?.trim()) return own;
    if (this.lastCheck?.of !== run.id)
      this.lastCheck = { of: run.id, run: await runCheck(this.client, run, check, caller) };
    return this.lastCheck.run;
  }
}

/** No model can talk a failed check into a pass. */
function withFailedCheck({ verdict, reasons }: Opinion, checkId: string): Opinion {
  if (verdict === "fail") return { verdict, reasons };
  const text = `The check failed (run ${checkId}), which overrules the model's "${verdict}".`;
  return { verdict: "fail", reasons: [{ text, events: [] }, ...reasons].slice(0, LIMITS.verdictReasons) };
}
