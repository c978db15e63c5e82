import { findBranch } from "@warden/git";
import type { DeliveryStep } from "@warden/protocol";
import type { RunRecord } from "../runs/record.ts";
import type { ChangeRecord } from "./record.ts";
import type { ChangeServices } from "./services.ts";

type Outcome = Extract<DeliveryStep, { step: "landed" | "blocked" }>;

/** Gives the change's last closed run the event of a landing or a watch, once. Its notification follows from the feed. */
export async function tellOutcome(
  { fleet }: ChangeServices,
  { runs }: ChangeRecord,
  actor: string,
  data: Outcome,
): Promise<void> {
  const isTold = ({ internal }: RunRecord): boolean =>
    (internal.lateEvents ?? []).some((each) => "queued_at" in each.data && keyOf(each.data) === keyOf(data));
  const last = runs.findLast((id) => fleet.get(id) === undefined);
  await fleet.amendClosed(last ?? "", (run) => (isTold(run) ? null : run), { type: "delivery", actor, data });
}

/** A block stands for as long as the branch stays where it is now. */
export async function blockedAtTip(
  { repositories }: ChangeServices,
  change: ChangeRecord,
  { reason, detail }: { reason: string; detail: string },
): Promise<ChangeRecord["blocked"]> {
  const git = repositories.gitOf({ ...repositories.accessOf(undefined), repo: change.repo });
  const head = (await findBranch(git, change.branch).catch(() => null)) ?? change.head;
  return { reason, detail, head };
}

function keyOf(outcome: Outcome): string {
  return `${outcome.queued_at} ${outcome.step === "blocked" ? outcome.reason : ""}`;
}
