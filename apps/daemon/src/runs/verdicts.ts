import { WardenError } from "@warden/base";
import { LIMITS, type NewVerdict, type Verdict } from "@warden/protocol";
import { requireAllowed } from "./allowed.ts";
import type { Fleet } from "./fleet.ts";
import type { ClosedRunAction } from "./history.ts";
import { runLabel } from "./lookup.ts";
import type { RunRecord } from "./record.ts";
import { amend } from "./transitions.ts";

export async function addVerdict(
  fleet: Fleet,
  run: RunRecord,
  given: NewVerdict,
  actor: string,
): Promise<RunRecord> {
  requireAllowed("judge", run);
  const verdict: Verdict = { ...given, source: "model", actor, created_at: new Date().toISOString() };
  const { model, cost_usd } = given;
  const amended = await fleet.amendClosed(
    run.id,
    (current) =>
      current.verdicts.length < LIMITS.verdicts
        ? amend(current, { verdicts: [...current.verdicts, verdict] })
        : null,
    { type: "verdict", actor, data: { verdict: given.verdict, model, cost_usd } } satisfies ClosedRunAction,
  );
  if (amended) return amended;
  throw new WardenError(
    "conflict",
    `${runLabel(run)} has ${LIMITS.verdicts} verdicts, and can hold no more`,
    `read them with \`warden show ${run.id}\``,
  );
}
