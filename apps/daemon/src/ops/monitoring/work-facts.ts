import { countDenials, describeCheck, sizeOf, usd } from "@warden/presentation";
import type { Check, DiffStat } from "@warden/protocol";
import { checkOf } from "../../changes/check-of.ts";
import { openChange } from "../../changes/open-change.ts";
import { saveTurn } from "../../changes/save-so-far.ts";
import type { ChangeServices } from "../../changes/services.ts";
import { hasBranch, ownAccess } from "../../repos/workspaces/git-run.ts";
import type { RunRecord } from "../../runs/record.ts";

/** What tells someone who is away whether the work is good. */
export interface WorkFacts {
  check: Omit<Check, "command"> | null;
  /** Of the run's whole change. Null if it has none, or git could not say. */
  stat: DiffStat | null;
  denials: RunRecord["denials"];
  cost_usd: number | null;
}

export async function factsOfRun(services: ChangeServices, run: RunRecord): Promise<WorkFacts> {
  const { check, denials, cost_usd } = run;
  const whole = run.started_at === null ? null : await factsOfChange(services, run);
  return { check: withoutCommand(check), stat: whole?.stat ?? null, denials, cost_usd };
}

/** Null if git cannot be asked, which must not hold the news back. */
export async function factsOfChange(services: ChangeServices, run: RunRecord): Promise<WorkFacts | null> {
  if (!hasBranch(run)) return null;
  try {
    const { soFar } = await saveTurn(services, run);
    const { change, runs, tip } = await openChange(services, run, ownAccess(services, run));
    const costs = runs.flatMap(({ cost_usd }) => cost_usd ?? []);
    const isOnBranch = run.git.head !== null || (run.state === "running" && soFar?.problem === null);
    return {
      check: withoutCommand(checkOf(runs, tip.head)),
      stat: isOnBranch ? (change.closed ?? tip).stat : null,
      denials: runs.flatMap(({ denials }) => denials),
      cost_usd: costs.length === 0 ? null : costs.reduce((total, cost) => total + cost),
    };
  } catch {
    return null;
  }
}

/** As in "its check passed on 3f2a9c1e07; 3 files +40 -2; 1 tool call denied; $0.42". */
export function describeFacts({ check, stat, denials, cost_usd }: WorkFacts): string[] {
  return [
    check && `its check ${describeCheck(check)}`,
    stat && (sizeOf({ stat }) || "no file changed"),
    countDenials(denials),
    cost_usd === null ? null : usd(cost_usd),
  ].flatMap((words) => words || []);
}

/** What a tool was refused may hold a command, and so only the number goes out. */
export function dataOfFacts({ check, stat, denials, cost_usd }: WorkFacts): Record<string, unknown> {
  return { ...(check && { check }), ...(stat && { stat }), denials: denials.length, cost_usd };
}

function withoutCommand(check: Check | null | undefined): WorkFacts["check"] {
  if (!check) return null;
  const { command: _command, ...result } = check;
  return result;
}
