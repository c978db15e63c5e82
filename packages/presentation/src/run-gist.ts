import { abridge } from "@warden/base";
import type { Run } from "@warden/protocol";
import { isTrial, limitOf, statusOf, taskOf } from "./run-words.ts";

const MAX_AWAITED_SHOWN = 3;

/**
 * Describes a run in a list: its task, after what it waits for or why warden started it. The runs that it waits for are
 * looked up among `listed`.
 */
export function gistsAmong(listed: Run[]): (run: Run) => string {
  let byId: Map<string, Run> | undefined;
  const describe = (run: Run): string => {
    if (isTrial(run)) return `landing check: ${run.command?.at(-1)}`;
    if (run.trigger === "landing") return `landing fix: ${taskOf(run)}`;
    if (run.trigger === "watch")
      return `pull request fix: ${run.issue ? `issue #${run.issue.number}` : `change ${run.change_id}`}`;
    if (run.waiting_for !== "dependency") return gistOf(run);
    byId ??= new Map(listed.map((each) => [each.id, each]));
    return `after ${nameAwaited(run.after, byId)}: ${gistOf(run)}`;
  };
  return (run) => [limitOf(run), describe(run)].filter(Boolean).join(": ");
}

/** The prompt of an issue's first run is mostly warden's own words, so the issue's title stands for it. */
function gistOf(run: Run): string {
  const { issue, continued_from } = run;
  return issue
    ? `issue #${issue.number}: ${continued_from === null ? issue.title : taskOf(run)}`
    : taskOf(run);
}

/** What holds a change up, if it is being worked on by this run. `listed` has the runs by their ids. */
export function describeWait(run: Run, listed: Map<string, Run>): string | null {
  if (run.waiting_for === "dependency") return `it waits for ${nameAwaited(run.after, listed)}`;
  if (run.activity === "needs_input") return "its run needs an answer";
  return run.state === "queued" ? `its run is ${statusOf(run)}` : null;
}

/** Those that are known to be done are left out. One that is not listed is named only if no other explains the wait. */
function nameAwaited(after: string[], byId: Map<string, Run>): string {
  const pending = after.filter((id) => {
    const run = byId.get(id);
    return run && (run.state !== "succeeded" || run.landing !== null);
  });
  const awaited = pending.length > 0 ? pending : after;
  const names = awaited.slice(0, MAX_AWAITED_SHOWN).map((id) => abridge(byId.get(id)?.name ?? id, 30));
  const more = awaited.length - names.length;
  return `${names.join(", ")}${more > 0 ? ` and ${more} more` : ""}`;
}
