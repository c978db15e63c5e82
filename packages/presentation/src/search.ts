import type { Change, Run } from "@warden/protocol";
import { statusOf, taskOf } from "./run-words.ts";

const SEARCHED_CHARACTERS = 4000;
const haystacks = new WeakMap<Run, string>();

/** Gives a test that is true of a run in which every word is found, ignoring case. */
export function searchFor(text: string): (run: Run) => boolean {
  const words = wordsOf(text);
  return (run) => words.every((word) => haystackOf(run).includes(word));
}

export function searchChangesFor(text: string): (change: Change) => boolean {
  const words = wordsOf(text);
  return ({ runs, name, title, state, reason, agent, project, tags, branch }) => {
    const haystack = [...runs, name, title, state, reason, agent, project, ...tags, branch]
      .join("\n")
      .toLowerCase();
    return words.every((word) => haystack.includes(word));
  };
}

function wordsOf(text: string): string[] {
  return text.toLowerCase().split(/\s+/).filter(Boolean);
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
      run.issue && `issue #${run.issue.number}`,
      taskOf(run).slice(0, SEARCHED_CHARACTERS),
    ]
      .join("\n")
      .toLowerCase();
  haystacks.set(run, haystack);
  return haystack;
}
