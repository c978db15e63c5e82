import type { Change } from "@warden/protocol";
import type { Dashboard } from "../model/dashboard.ts";
import { LIST, type Mode, type State } from "../model/state.ts";
import { type Binding, type ListBinding, onChange } from "./binding.ts";

const MOST_COMPARED = 50;

export const COMPARE_KEY: ListBinding = {
  ...onChange(null, compare),
  keys: ["="],
  label: "compare",
  help: "compare with its rivals",
  refusal: (state) =>
    !(state.selected?.change && rivalsOf(state.selected.change, state).length > 0) &&
    "no other open change has a tag in common with this one, or conflicts with it",
};

export function comparisonKeys(mode: Extract<Mode, { kind: "compare" }>): Binding[] {
  const { changes, chosen } = mode;
  const step = (by: number) => (board: Dashboard) =>
    board.set({ mode: { ...mode, chosen: Math.max(0, Math.min(changes.length - 1, chosen + by)) } });
  function goThere(board: Dashboard): void {
    board.set({ mode: LIST, filter: "", listing: "inbox" });
    board.set({
      selected: board.state.rows.find(({ key }) => key === changes[chosen]?.id) ?? board.state.selected,
    });
  }
  return [
    { keys: ["j", "↓"], label: "down", act: step(1) },
    { keys: ["k", "↑"], label: "up", act: step(-1) },
    { keys: ["Enter"], label: "go to it", act: goThere },
  ];
}

function compare(dashboard: Dashboard, change: Change): void {
  const runs = [change, ...rivalsOf(change, dashboard.state)].slice(0, MOST_COMPARED).map(({ id }) => id);
  dashboard.attempt("comparing", async (client) => {
    const { changes } = await client.call("compareChanges", { query: { runs: runs.join() } });
    if (dashboard.state.mode.kind === "list")
      dashboard.set({ mode: { kind: "compare", changes, chosen: 0 } });
    return null;
  });
}

/** Those with the rarest of its tags that another has too, as `run --agents` gives one. Failing that, those it conflicts with. */
function rivalsOf({ id, tags, conflicts }: Change, { liveChanges }: State): Change[] {
  const others = (liveChanges.changes ?? []).filter((other) => other.id !== id);
  const [tagged] = tags
    .map((tag) => others.filter((other) => other.tags.includes(tag)))
    .filter(({ length }) => length > 0)
    .sort((a, b) => a.length - b.length);
  const clashing = new Set(conflicts.map(({ change_id }) => change_id));
  return tagged ?? others.filter((other) => clashing.has(other.id));
}
