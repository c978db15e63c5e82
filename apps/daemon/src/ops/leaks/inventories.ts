import { succeeds } from "@warden/async";
import type { Inventory, Made } from "@warden/runtimes";
import { needsObserving } from "../../execution/supervision/decide.ts";
import type { Survey, Tally } from "./survey.ts";

/** What the runtimes have made in their engines. One that cannot be reached is left to its own check. */
export async function tallyInventories(survey: Survey): Promise<Tally[]> {
  const { runtimes } = survey;
  const reachable = runtimes.inUse().filter((runtime) => !runtimes.faultOf(runtime));
  return Promise.all(reachable.flatMap(({ inventory }) => (inventory ? tally(survey, inventory) : [])));
}

async function tally(survey: Survey, inventory: Inventory): Promise<Tally> {
  const strays: string[] = [];
  let total = 0;
  for (const made of await inventory.list()) {
    const verdict = await judge(survey, made);
    if (verdict === "finished" && survey.mayClean() && (await succeeds(made.remove()))) continue;
    total += 1;
    if (verdict !== "in use") strays.push(made.name);
  }
  return { noun: inventory.noun, total, strays, nextStep: inventory.nextStep };
}

async function judge(
  { fleet, visits }: Survey,
  { runId, attempt }: Made,
): Promise<"in use" | "finished" | "unrecorded"> {
  if (visits.holds(runId)) return "in use";
  const record = await fleet.find(runId);
  // A store that was restored from a backup can be behind a run that is alive.
  if (!record || attempt > record.attempt || (attempt === record.attempt && record.state === "queued")) {
    return "unrecorded";
  }
  const isAtWork = needsObserving(record) || record.state === "finishing";
  return attempt === record.attempt && isAtWork ? "in use" : "finished";
}
