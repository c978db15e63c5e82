import type { ModelRequest } from "./conversation.ts";

/** One reply of the model: text with at most one tool call, or an HTTP error. */
export type Step = Reply | Refusal;

interface Refusal {
  status: number;
  errorType: string;
  headers?: Record<string, string>;
  /** More fields for the body's `error`. */
  error?: object;
}

export interface Reply {
  text: string;
  /** A command for the agent's shell tool. */
  shell?: string;
  /** Codex asks to run the command outside its sandbox. */
  escalate?: boolean;
  /** Any other tool call. */
  tool?: { name: string; input: object };
  /** The text is streamed in deltas of this many characters, and not in one. */
  deltaLength?: number;
  /** Such as those that tell how much of a subscription is used. */
  headers?: Record<string, string>;
  /** The reply stays open, with no text yet, until this settles. */
  heldUntil?: Promise<unknown>;
}

/** A function gives the steps anew for each request, as when they depend on which model asks. */
export type Scripts = Record<string, Step[] | ((asked: ModelRequest) => Step[])>;

const DONE = { text: "Done." };
const SUBAGENT = { description: "sub", prompt: "SCRIPT:hello", subagent_type: "general-purpose" };

export const SCRIPTS: Scripts = {
  hello: [{ text: "Hello." }],
  edit: [shell("echo changed > a.txt"), shell("echo written > b.txt"), DONE],
  hang: [shell("echo first > a.txt"), shell("touch started; sleep 100; echo late > late.txt"), DONE],
  loop: [...shellSteps(8, (n) => `echo ${n} >> a.txt`), DONE],
  // Long and slow enough for a supervisor to stop it part of the way through.
  spend: [...shellSteps(40, (n) => `sleep 0.3; echo ${n} >> a.txt`), DONE],
  perm: [{ ...shell("touch perm.txt"), escalate: true }, DONE],
  // Claude Code takes a bare redirect for a file edit, and would not ask where edits are accepted.
  ask: [{ ...shell("sh -c 'echo yes > asked.txt'"), escalate: true }, DONE],
  sub: [{ text: "Delegating.", tool: { name: "Agent", input: SUBAGENT } }, DONE],
  e401: [{ status: 401, errorType: "authentication_error" }],
  e429: [{ status: 429, errorType: "rate_limit_error" }],
  e500: [{ status: 500, errorType: "api_error" }],
};

function shell(command) {
  return { text: "Running it.", shell: command };
}

function shellSteps(count, commandFor) {
  return Array.from({ length: count }, (_, index) => shell(commandFor(index)));
}
