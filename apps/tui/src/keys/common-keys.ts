import { countOf } from "@warden/base";
import { newRun } from "../forms/new-run.ts";
import type { Dashboard } from "../model/dashboard.ts";
import { isReviewing, subjectOf } from "../model/state.ts";
import { confirm } from "./actions.ts";
import type { ListBinding } from "./binding.ts";
import { FAR, moveBy, selectNextWaiting, toggleDiff, turnPages, turnView } from "./moves.ts";

const toggleZoom = (board: Dashboard): void => board.set({ isZoomed: !board.state.isZoomed });

/** The keys that work whatever is selected. */
export const COMMON_KEYS: ListBinding[] = [
  {
    keys: ["Space"],
    label: ({ rows, selected }) => rows.some((row) => row !== selected && row.group === "waiting") && "next",
    help: "next that needs you",
    refusal: ({ rows }) => rows[0]?.group !== "waiting" && "nothing that is listed needs you",
    act: selectNextWaiting,
  },
  { keys: ["n"], label: ({ isZoomed }) => !isZoomed && "new", help: "new run", writes: true, act: newRun },
  { keys: ["j", "↓"], help: "next row", act: moveBy(1) },
  { keys: ["k", "↑"], help: "previous row", act: moveBy(-1) },
  { keys: ["g"], help: "first row", act: moveBy(-FAR) },
  { keys: ["G"], help: "last row", act: moveBy(FAR) },
  { keys: ["Tab"], label: ({ selected }) => !!selected && "view", help: "next view", act: turnView(1) },
  { keys: ["Shift-Tab"], help: "previous view", act: turnView(-1) },
  {
    keys: ["d"],
    label: (state) => subjectOf(state) === "run" && !!state.selected?.run?.git && "diff",
    help: "diff, and back",
    act: toggleDiff,
  },
  { keys: ["PgUp", "Ctrl-U"], help: "scroll the view up", act: turnPages(-1) },
  { keys: ["PgDn", "Ctrl-D"], help: "scroll the view down", act: turnPages(1) },
  { keys: ["Home"], help: "top of the view", act: turnPages(-FAR) },
  { keys: ["End"], help: "end of the view", act: turnPages(FAR) },
  {
    keys: ["/"],
    label: ({ isZoomed }) => !isZoomed && "filter",
    help: "filter the list",
    act: (board) => board.set({ mode: { kind: "filter" }, isZoomed: false }),
  },
  {
    keys: ["z"],
    label: ({ selected, isZoomed }) => !!selected && !isZoomed && "zoom",
    help: "zoom; j k g G then scroll",
    act: toggleZoom,
  },
  { keys: ["Enter"], refusal: (state) => isReviewing(state) && "Esc goes back to the list", act: toggleZoom },
  { keys: ["Ctrl-L"], help: "repaint", act: (board) => board.depart("repaint") },
  {
    keys: ["Ctrl-Z"],
    help: "suspend",
    act: (board) => board.depart(async () => void process.kill(0, "SIGTSTP")),
  },
  {
    keys: ["Esc"],
    label: ({ isZoomed }) => isZoomed && "back",
    help: "leave the zoom or filter",
    act: (board) => board.set(board.state.isZoomed ? { isZoomed: false } : { filter: "" }),
  },
  {
    keys: ["L"],
    label: ({ listing, isZoomed }) => !isZoomed && (listing === "inbox" ? "runs" : "inbox"),
    help: "the runs, or the inbox",
    act: (board) =>
      board.set({ listing: board.state.listing === "inbox" ? "runs" : "inbox", filter: "", isZoomed: false }),
  },
  { keys: ["?"], label: "help", help: "this help", act: (board) => board.set({ mode: { kind: "help" } }) },
  { keys: ["q", "Ctrl-C"], label: "quit", help: "quit; runs go on", act: quit },
];

function quit(dashboard: Dashboard): void {
  const unsent = Object.values(dashboard.state.reviews).flatMap((review) => review?.comments ?? []).length;
  const leave = (): void => dashboard.depart("quit");
  if (unsent === 0) leave();
  else confirm(dashboard, `Quit, and lose the ${countOf(unsent, "comment")} that you have not sent?`, leave);
}
