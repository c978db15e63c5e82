import type { Capabilities, PermissionMode, Prices, Reason } from "@warden/protocol";
import type { Interactive } from "./interactive.ts";

/** A harness only translates. Processes, files, limits and the permission policy are the runner's. */
export interface Harness {
  name: string;
  /** Looked up on the caller's PATH. */
  program: string;
  installHint: string;
  /** The one that the conformance suite runs. */
  testedVersion: string;
  capabilities: Capabilities;
  /** The variables by which its tools can tell that they run under it. */
  markers: readonly string[];
  account: Account;
  /** The model that an assignment would run on, if it has no price. Null also if only a run can tell. */
  findUnpriced(inquiry: PriceInquiry): Promise<string | null>;
  headless: Headless;
  /** Left out if it cannot be run in a terminal. */
  interactive?: Interactive;
}

/** What it needs of the user's to reach its provider, and so all that a sandbox is given. */
export interface Account {
  /** The names of variables. */
  credentials: readonly string[];
  settings: readonly string[];
  /** The folder of its own files: under HOME, unless the variable names another. */
  folder: { path: string; variable: string };
  /** In that folder. */
  loginFiles: readonly string[];
  /** Each with a way to cut it down to what chooses a provider and a model. */
  settingsFiles: Record<string, (text: string) => string>;
  /** The folder in it that `resumeSession` needs. */
  conversations: string;
  /** A file of HOME, or of the variable's folder, that has part of the login among much else. */
  stateFile?: { name: string; excerpt(text: string, trustedFolders: string[]): string };
}

export interface PriceInquiry {
  model: string | null;
  prices: Prices;
  binary: string;
  env: Record<string, string>;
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
  /** Added to its system prompt. */
  instructions: string | null;
  /** The runner answers prompts by it. */
  permissions: PermissionMode;
  /** Calls to let through unasked, such as `Bash(npm test:*)`. File edits always are. */
  allow: string[];
  resumeSession: string | null;
  /** `resumeSession` began in another directory. */
  hasMoved: boolean;
  maxUsd: number | null;
  /** Those of the config. */
  prices: Prices;
  /** A private folder that goes away with the attempt. */
  scratchDir: string;
  locate: Locate;
}

/** Where a file that the harness names can be read, which in a sandbox is elsewhere. Null if nowhere. */
export type Locate = (file: string) => string | null;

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
  /** Asks for a `cost` event, of a harness that does not send them unasked. */
  requestCost?(): void;
  /** The true outcome, once the process has ended and all its lines are read. */
  conclude(exit: HarnessExit): Ending;
}

export interface Answer {
  allow: boolean;
  /** Why it was denied, or the reply to a question that was put to the user. */
  message: string | null;
  /** The policy answered, and no person. */
  isAutomatic?: boolean;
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
  | { kind: "activity"; activity: "working" }
  /** It waits out a rate limit by itself. The time is in milliseconds since the epoch. */
  | { kind: "activity"; activity: "rate_limited"; resetsAt?: number | null }
  /** Its turn has failed on a limit that lifts at that time. It takes another if it is steered. */
  | { kind: "limited"; resetsAt: number }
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
