export const OPEN_STATES = ["queued", "starting", "running", "finishing", "interrupted"] as const;
export const CLOSED_STATES = ["succeeded", "failed", "cancelled"] as const;
export const RUN_STATES = [...OPEN_STATES, ...CLOSED_STATES] as const;

export type RunState = (typeof RUN_STATES)[number];
export type ClosedState = (typeof CLOSED_STATES)[number];

export function isClosed(state: RunState): state is ClosedState {
  return state === "succeeded" || state === "failed" || state === "cancelled";
}

/** Nothing more will happen to the run unless someone acts. */
export function isSettled(state: RunState): boolean {
  return isClosed(state) || state === "interrupted";
}

/** The `tool` of a question that is a dialog on an interactive run's screen, and can be answered only there. */
export const TERMINAL_DIALOG = "terminal";

/** The harnesses that can run in a terminal. */
export const TERMINAL_HARNESSES: readonly string[] = ["claude", "pi", "codex"];

/** The harness of an agent that is any program with a prompt among its arguments. */
export const COMMAND_HARNESS = "command";

/** The `tool` of a question that is an agent's plan, which waits for approval. */
export const PLAN_QUESTION = "Plan";

/** The warning of an agent that called tools, none of which worked. */
export const NO_TOOL_WORKED = "every tool call was denied or failed";

/** The `tool` of a question that asks for a reply in words, and not for permission. */
export const USER_QUESTION = "AskUserQuestion";
