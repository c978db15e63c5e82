import type { Dashboard } from "../model/dashboard.ts";
import { LIST, type State } from "../model/state.ts";
import { answer, answerInWords } from "./actions.ts";
import { type Binding, type ListBinding, refusalOf } from "./binding.ts";
import { CHANGE_KEYS } from "./change-keys.ts";
import { formKeys } from "./form-keys.ts";
import { LIST_KEYS } from "./list-keys.ts";
import { moveBy, turnPages } from "./moves.ts";

const back = (dashboard: Dashboard): void => dashboard.set({ mode: LIST });

const PAGE_KEYS: Binding[] = [
  { keys: ["j", "↓"], label: "down", act: moveBy(1) },
  { keys: ["k", "↑"], label: "up", act: moveBy(-1) },
  { keys: ["PgDn", "Space"], act: turnPages(1) },
  { keys: ["PgUp"], act: turnPages(-1) },
  { keys: ["Esc", "q", "?", "Ctrl-C"], label: "back", act: back },
];

const FILTER_KEYS: Binding[] = [
  { keys: ["↓"], act: moveBy(1) },
  { keys: ["↑"], act: moveBy(-1) },
  { keys: ["Enter"], label: "keep", act: back },
  { keys: ["Esc", "Ctrl-C"], label: "clear", act: (board) => board.set({ mode: LIST, filter: "" }) },
];

export function listKeysFor({ listing }: State): ListBinding[] {
  return listing === "runs" ? LIST_KEYS : CHANGE_KEYS;
}

export function keysFor(state: State): Binding[] {
  const { mode } = state;
  switch (mode.kind) {
    case "list":
      return listKeysFor(state);
    case "filter":
      return FILTER_KEYS;
    case "help":
      return PAGE_KEYS;
    case "form":
      return formKeys(mode.form);
    case "review":
      return [
        { keys: ["y"], label: "approve", act: (board) => answer(board, "approve", mode.run, mode.question) },
        {
          keys: ["a"],
          label: "reply",
          act: (board) => answerInWords(board, "approve", mode.run, mode.question),
        },
        { keys: ["N"], label: "deny", act: (board) => answer(board, "deny", mode.run, mode.question) },
        ...PAGE_KEYS,
      ];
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
  return keysFor(state).flatMap((binding) => {
    const label = typeof binding.label === "function" ? binding.label(state) : binding.label;
    return label && !refusalOf(binding, state) ? [{ key: binding.keys[0] ?? "", label }] : [];
  });
}
