import { attach, cancel, finish, handBack, resume, retry, send, takeOver } from "./actions.ts";
import { type ListBinding, onRun, unlessAllowed } from "./binding.ts";

export const RUN_KEYS: ListBinding[] = [
  {
    keys: ["Enter"],
    label: "attach",
    help: "attach; Ctrl-Q returns",
    ...onRun(unlessAllowed("attach"), attach),
  },
  {
    keys: ["i"],
    label: "send",
    help: "send the agent a message",
    writes: true,
    ...onRun(unlessAllowed("send"), send),
  },
  {
    keys: ["I"],
    help: "interrupt with a message",
    writes: true,
    ...onRun(unlessAllowed("interrupt"), (board, run) => send(board, run, true)),
  },
  {
    keys: ["t"],
    label: "take over",
    help: "take over, in its terminal",
    writes: true,
    ...onRun(unlessAllowed("takeover"), takeOver),
  },
  {
    keys: ["b"],
    label: "hand back",
    help: "hand back, to go on alone",
    writes: true,
    ...onRun(unlessAllowed("handback"), handBack),
  },
  {
    keys: ["r"],
    label: "resume",
    help: "resume, or retry afresh",
    writes: true,
    decides: true,
    ...onRun(
      (run) => unlessAllowed("resume")(run) && "only an interrupted run is resumed, and a closed one retried",
      resume,
    ),
  },
  {
    keys: ["r"],
    label: ({ selected }) => selected?.kind !== "ready" && "retry",
    writes: true,
    decides: true,
    ...onRun(unlessAllowed("retry"), retry),
  },
  {
    keys: ["f"],
    label: "finish",
    help: "finish an interactive run",
    writes: true,
    ...onRun(unlessAllowed("finish"), finish),
  },
  { keys: ["x"], label: "cancel", help: "cancel", writes: true, ...onRun(unlessAllowed("cancel"), cancel) },
];
