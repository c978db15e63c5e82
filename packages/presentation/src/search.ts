import type { Change, Run } from "@warden/protocol";
import { statusOf, taskOf } from "./run-words.ts";

const SEARCHED_CHARACTERS = 4000;
const haystacks = new WeakMap<Run, string>();

/** Gives a test that is true of a run in which every word, and every phrase in quotes, is found, ignoring case. */
export function searchFor(text: string): (run: Run) => boolean {
  const words = wordsOf(text);
  return (run) => words.every((word) => haystackOf(run).includes(word));
}

export function searchChangesFor(text: string): (change: Change) => boolean {
  const words = wordsOf(text);
  return ({ runs, name, title, state, reason, agent, project, tags, branch }) => {
    const haystack = folded(
      [...runs, name, title, state, reason, agent, project, ...tags, branch].join("\n"),
    );
    return words.every((word) => haystack.includes(word));
  };
}

function wordsOf(text: string): string[] {
  return [...folded(text).matchAll(/"([^"]*)"?|'([^']*)'(?!\S)|\S+/g)]
    .map(([word, double, single]) => double ?? single ?? word)
    .filter(Boolean);
}

/** A phone's keyboard curls quotes by itself. */
function folded(text: string): string {
  return text.toLowerCase().replace(/[“”„]/g, '"').replace(/[‘’]/g, "'");
}

function haystackOf(run: Run): string {
  const { id, name, state, agent, project, tags, git, summary } = run;
  const haystack =
    haystacks.get(run) ??
    folded(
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
      ].join("\n"),
    );
  haystacks.set(run, haystack);
  return haystack;
}
