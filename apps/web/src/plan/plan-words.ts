import { abridge, plainLine } from "@warden/base";
import { holdUpOf, needsOperator, type Plan, taskOf } from "@warden/presentation";
import type { Run } from "@warden/protocol";

const NAMES_IN_TITLE = 3;

export function nameOfStep(run: Run): string {
  return abridge(plainLine(run.name ?? taskOf(run)), 60) || run.id;
}

export function titleOfPlan({ steps }: Plan): string {
  const names = steps.slice(0, NAMES_IN_TITLE).map(({ run }) => nameOfStep(run));
  return `${names.join(", ")}${steps.length > names.length ? ` and ${steps.length - names.length} more` : ""}`;
}

/** As in "2 done, 1 at work, 3 waiting". */
export function progressOf({ steps }: Plan): string {
  const counts = new Map<string, number>();
  for (const { run } of steps) counts.set(stageOf(run), (counts.get(stageOf(run)) ?? 0) + 1);
  return [...counts].map(([stage, count]) => `${count} ${stage}`).join(", ");
}

function stageOf(run: Run): string {
  if (needsOperator(run)) return "waiting for you";
  if (run.state === "succeeded") return holdUpOf(run) ?? "done";
  return ["failed", "cancelled", "queued"].includes(run.state) ? run.state : "at work";
}
