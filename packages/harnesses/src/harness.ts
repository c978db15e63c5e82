import type { Reason } from "@warden/protocol";
import type { Interactive } from "./interactive/interactive.ts";

/** A harness only translates. Processes, files, limits and the permission policy are the runner's. */
export interface Harness {
  name: string;
  /** Looked up on the caller's PATH. */
  program: string;
  installHint: string;
  capabilities: Capabilities;
  /** The variables by which its tools can tell that they run under it. */
  markers: readonly string[];
  headless: Headless;
  /** Left out if it cannot be run in a terminal. */
  interactive?: Interactive;
}

export interface Capabilities {
  /** It has permission prompts. */
  questions: boolean;
  /** It reports dollars while it works, so a cap can be enforced. */
  liveCost: boolean;
  resume: boolean;
}

/** A way to run a harness that speaks JSON lines on its standard input and output. */
export interface Headless {
  /** `env` is added to the run's environment. */
  invocation(assignment: Assignment): { args: string[]; env: Record<string, string> };
  /** Called once the process has started. */
  converse(assignment: Assignment, link: Link): Conversation;
}

export interface Assignment {
  prompt: string;
  model: string | null;
  /** Calls to let through unasked, in the harness's own syntax. File edits always are. */
  allow: string[];
  resumeSession: string | null;
  maxUsd: number | null;
  /** A private folder that goes away with the attempt. */
  scratchDir: string;
}

export interface Link {
  /** One line to the harness. */
  send(message: unknown): void;
  emit(event: HarnessEvent): void;
}

export interface Conversation {
  /** One parsed line from the harness, of any shape. */
  read(message: unknown): void;
  answer(questionId: string, answer: Answer): void;
  /** Adds a message to the turn under way, or starts another. `receipt` events tell how far it gets. */
  steer(id: string, text: string): void;
  /** Asks for a `cost` event. */
  requestCost(): void;
  /** The true outcome, once the process has ended and all its lines are read. */
  conclude(exit: HarnessExit): Ending;
}

export interface Answer {
  allow: boolean;
  /** Why it was denied, or the reply to a question that was put to the user. */
  message: string | null;
}

export interface ToolCall {
  id: string;
  tool: string;
  input: unknown;
  /** The input as a person would read it. */
  text: string;
}

/** Text is whole and raw. It is the runner that hides secrets, and must do so before anything is cut. */
export type HarnessEvent =
  | { kind: "session"; id: string; model: string | null }
  | { kind: "activity"; activity: "working" | "rate_limited" }
  | { kind: "text"; text: string; delegated: boolean }
  | { kind: "tool_call"; call: ToolCall; delegated: boolean }
  | { kind: "tool_result"; id: string; output: string; isError: boolean; delegated: boolean }
  /** Of this process alone. Null if the model has no known price. */
  | { kind: "cost"; usd: number | null }
  | { kind: "question"; id: string; call: ToolCall }
  | { kind: "question_withdrawn"; id: string }
  | { kind: "receipt"; id: string; stage: "queued" | "delivered" | "dropped" }
  | { kind: "denial"; call: ToolCall }
  | { kind: "retry"; attempt: number | null; status: number | null; error: string; delayMs: number | null }
  | { kind: "error"; text: string }
  | { kind: "summary"; text: string }
  /** Its turn is over. With no background command to wake it, it will exit when its input is closed. */
  | { kind: "idle"; backgroundCommands: number };

export interface HarnessExit {
  code: number;
  /** Such as "exited with code 1". */
  description: string;
  /** The end of what it wrote there. */
  stderr: string;
}

export type Ending =
  | { kind: "succeeded" }
  | { kind: "failed"; reason: Reason; detail: string }
  /** `resumeSession` names a conversation that the harness does not have. */
  | { kind: "conversation_gone" };
