import { type Run, statusOf, taskOf } from "@warden/protocol";

const SEARCHED = 2000;
const haystacks = new WeakMap<Run, string>();

/** The runs in which every word is found, in either case. */
export function filterRuns(runs: Run[], filter: string): Run[] {
  const words = filter.toLowerCase().split(/\s+/).filter(Boolean);
  return words.length === 0
    ? runs
    : runs.filter((run) => words.every((word) => haystackOf(run).includes(word)));
}

function haystackOf(run: Run): string {
  const { id, name, agent, project, tags, state } = run;
  const haystack =
    haystacks.get(run) ??
    [id, name, state, statusOf(run), agent, project, ...tags, taskOf(run).slice(0, SEARCHED)]
      .join("\n")
      .toLowerCase();
  haystacks.set(run, haystack);
  return haystack;
}
