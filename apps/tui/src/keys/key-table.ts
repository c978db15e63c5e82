import type { Dashboard } from "../model/dashboard.ts";
import { LIST, type State, subjectOf } from "../model/state.ts";
import { type Binding, type ListBinding, refusalOf } from "./binding.ts";
import { CHANGE_KEYS } from "./change-keys.ts";
import { COMMON_KEYS } from "./common-keys.ts";
import { comparisonKeys } from "./compare.ts";
import { formKeys } from "./form-keys.ts";
import { FAR, moveBy, turnPages } from "./moves.ts";
import { QUESTION_KEYS, wholeQuestionKeys } from "./question-keys.ts";
import { REVIEW_KEYS } from "./review-keys.ts";
import { RUN_KEYS } from "./run-keys.ts";
import { WORKSPACE_KEYS } from "./workspace-keys.ts";

/** As the help lists them. */
export const KEY_GROUPS: [title: string, keys: ListBinding[]][] = [
  ["A question", QUESTION_KEYS],
  ["A change", CHANGE_KEYS],
  ["A zoomed diff", REVIEW_KEYS],
  ["A run", RUN_KEYS],
  ["Its workspace", WORKSPACE_KEYS],
  ["Anywhere", COMMON_KEYS],
];

const back = (dashboard: Dashboard): void => dashboard.set({ mode: LIST });
const BACK: Binding = { keys: ["Esc", "q", "?", "Ctrl-C"], label: "back", act: back };

const PAGE_KEYS: Binding[] = [
  { keys: ["Space", "PgDn"], label: "next page", act: turnPages(1) },
  { keys: ["PgUp"], act: turnPages(-1) },
  { keys: ["j", "↓"], label: "down", act: moveBy(1) },
  { keys: ["k", "↑"], label: "up", act: moveBy(-1) },
  { keys: ["g", "Home"], act: moveBy(-FAR) },
  { keys: ["G", "End"], act: moveBy(FAR) },
  BACK,
];

const FILTER_KEYS: Binding[] = [
  { keys: ["↓"], act: moveBy(1) },
  { keys: ["↑"], act: moveBy(-1) },
  { keys: ["Enter"], label: "keep", act: back },
  { keys: ["Esc", "Ctrl-C"], label: "clear", act: (board) => board.set({ mode: LIST, filter: "" }) },
];

export function keysFor(state: State): Binding[] {
  const { mode } = state;
  switch (mode.kind) {
    case "list":
      // The footer has the keys in this order, so those for what the pane is about come first.
      return [
        ...QUESTION_KEYS,
        ...REVIEW_KEYS,
        ...(subjectOf(state) === "change" ? [...CHANGE_KEYS, ...RUN_KEYS] : [...RUN_KEYS, ...CHANGE_KEYS]),
        ...WORKSPACE_KEYS,
        ...COMMON_KEYS,
      ];
    case "filter":
      return FILTER_KEYS;
    case "help":
      return PAGE_KEYS;
    case "form":
      return formKeys(mode.form);
    case "question":
      return [...wholeQuestionKeys(mode), ...PAGE_KEYS];
    case "compare":
      return [...comparisonKeys(mode), BACK];
    case "confirm":
      return [
        {
          keys: ["y"],
          label: "yes",
          act(board) {
            back(board);
            mode.act();
          },
        },
        { keys: ["n", "N", "Esc", "Enter", "q", "Ctrl-C"], label: "no", act: back },
      ];
  }
}

export function hintsFor(state: State): { key: string; label: string }[] {
  const taken = new Set<string>();
  return keysFor(state).flatMap((binding) => {
    const [key = ""] = binding.keys;
    if (taken.has(key) || refusalOf(binding, state)) return [];
    taken.add(key);
    const label = typeof binding.label === "function" ? binding.label(state) : binding.label;
    return label && !(binding.decides && state.isHeld) ? [{ key, label }] : [];
  });
}
