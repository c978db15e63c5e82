import { rowCountOf } from "../model/state.ts";
import type { ListBinding } from "./binding.ts";
import { moveBy, turnPages } from "./moves.ts";

const FAR = Number.MAX_SAFE_INTEGER;

/** The keys that do the same in each list. */
export const COMMON_KEYS: ListBinding[] = [
  { keys: ["j", "↓"], help: "next row", act: moveBy(1) },
  { keys: ["k", "↑"], help: "previous row", act: moveBy(-1) },
  { keys: ["g"], help: "first row", act: moveBy(-FAR) },
  { keys: ["G"], help: "last row", act: moveBy(FAR) },
  { keys: ["PgUp", "Ctrl-U"], help: "scroll the view up", act: turnPages(-1) },
  { keys: ["PgDn", "Ctrl-D"], help: "scroll the view down", act: turnPages(1) },
  { keys: ["Home"], help: "top of the view", act: turnPages(-FAR) },
  { keys: ["End"], help: "end of the view", act: turnPages(FAR) },
  {
    keys: ["/"],
    label: "filter",
    help: "filter the list",
    act: (board) => board.set({ mode: { kind: "filter" }, isZoomed: false }),
  },
  {
    keys: ["z"],
    label: (state) => rowCountOf(state) > 0 && (state.isZoomed ? "list" : "zoom"),
    help: "zoom; j k g G then scroll",
    act: (board) => board.set({ isZoomed: !board.state.isZoomed }),
  },
  {
    keys: ["Esc"],
    help: "leave the zoom or filter",
    act: (board) => board.set(board.state.isZoomed ? { isZoomed: false } : { filter: "" }),
  },
  { keys: ["Ctrl-L"], help: "repaint", act: (board) => board.depart("repaint") },
  {
    keys: ["Ctrl-Z"],
    help: "suspend",
    act: (board) => board.depart(async () => void process.kill(0, "SIGTSTP")),
  },
  { keys: ["?"], label: "help", help: "this help", act: (board) => board.set({ mode: { kind: "help" } }) },
  { keys: ["q", "Ctrl-C"], label: "quit", help: "quit; runs go on", act: (board) => board.depart("quit") },
];
