import type { Run } from "@warden/protocol";
import { statusOf, taskOf } from "./run-words.ts";

const SEARCHED_CHARACTERS = 4000;
const haystacks = new WeakMap<Run, string>();

/** Holds for a run in which every word is found, in either case. */
export function searchFor(text: string): (run: Run) => boolean {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  return (run) => words.every((word) => haystackOf(run).includes(word));
}

function haystackOf(run: Run): string {
  const { id, name, state, agent, project, tags, git, summary } = run;
  const haystack =
    haystacks.get(run) ??
    [
      id,
      name,
      state,
      statusOf(run),
      agent,
      project,
      ...tags,
      git?.branch,
      summary,
      taskOf(run).slice(0, SEARCHED_CHARACTERS),
    ]
      .join("\n")
      .toLowerCase();
  haystacks.set(run, haystack);
  return haystack;
}
