import type { Capabilities, Environment, PermissionMode, Reason } from "@warden/protocol";
import type { Prices } from "@warden/settings";
import type { Account } from "./fronting/account.ts";
import type { Interactive } from "./interactive.ts";

/** A harness only translates. Processes, files, limits and the permission policy are the runner's. */
export interface Harness {
  name: string;
  /** Looked up on the caller's PATH. */
  program: string;
  installHint: string;
  /** The one that the conformance suite runs. */
  testedVersion: string;
  capabilities: Omit<Capabilities, "interactive">;
  /** Finds the first of the user's own arguments that would break warden's control of it. */
  findReserved?(args: string[]): ReservedArgument | null;
  /** The variables by which its tools can tell that they run under it. */
  markers: readonly string[];
  account: Account;
  /** The model that an assignment would run on, if it has no price. Null also if only a run can tell. */
  findUnpriced(inquiry: PriceInquiry): Promise<string | null>;
  /** It may end as usual after a provider's error, so it goes through the gateway even with no cap. */
  hidesProviderErrors?: boolean;
  headless: Headless | PlainProgram;
  /** Left out if it cannot be run in a terminal. */
  interactive?: Interactive;
}

export interface ReservedArgument {
  argument: string;
  /** What to do in its place. */
  instead: string;
}

export interface PriceInquiry {
  model: string | null;
  prices: Prices;
  binary: string;
  env: Record<string, string>;
}

/** A way to run a harness that speaks JSON lines on its standard input and output. */
export interface Headless {
  invocation(assignment: Assignment): Invocation;
  /** Called once the process has started. */
  converse(assignment: Assignment, link: Link): Conversation;
}

/** A way to run a program that speaks no protocol. Its output is the transcript, and its exit code the outcome. */
export type PlainProgram = Pick<Headless, "invocation">;

export interface Invocation {
  args: string[];
  /** Added to the run's environment. */
  env: Environment;
  /** To be written into `scratchDir`, by name. Whatever may hold a secret goes here, and not in `args`. */
  files: Record<string, string>;
  /** For the run's result. */
  warnings?: string[];
  /** A line on its standard error that is not true of this run, and so is left out of the transcript. */
  falseAlarm?: RegExp;
}

export interface Assignment {
  /** What follows the program in its agent's `command`. */
  commandArgs: string[];
  /** The user's own arguments for the harness: its agent's `args`, and then those of `--agent-arg`. */
  userArgs: string[];
  /** To be shown to the model with `prompt`, which names every attached file. */
  images: Image[];
  /** The folder of the attached files as the harness sees it, which it must be able to read unasked. */
  attachmentsDir: string | null;
  /** It may only read. The runner denies every prompt, and takes its summary for its plan. */
  isPlanning: boolean;
  /** The run has `--plan`, whether or not its plan is approved yet. */
  hasPlan: boolean;
  cwd: string;
  /** `cwd` as the harness sees it, which in a sandbox is another path. */
  cwdInside: string;
  env: Environment;
  /** Null unless a local workspace stands in for a checkout of the user's. */
  checkout: Checkout | null;
  prompt: string;
  /** `prompt` only tells an interrupted agent to go on. The conversation has the task already. */
  isReminder: boolean;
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
  /** The last `conversation_cost` of `resumeSession`. */
  conversationUsd?: number;
  maxUsd: number | null;
  /** Those of the config. */
  prices: Prices;
  /** A private folder that goes away with the attempt. */
  scratchDir: string;
  /** A private folder for the agent's own temporary files. A worktree that it makes there is saved. */
  temporaryDir: string;
  locate: Locate;
}

export interface Image {
  /** As the harness sees it. */
  path: string;
  mimeType: string;
  base64: string;
}

/** A harness files what the user has decided about a checkout under its path. These paths have no symbolic links. */
export interface Checkout {
  root: string;
  /** The repository's main worktree, which is `root` unless that is a linked one. */
  mainRoot: string;
  /** The top of the workspace. */
  workspace: string;
  /** The run's directory in the workspace. */
  cwd: string;
}

/** Where a file that the harness names can be read, which in a sandbox is elsewhere. Null if nowhere. */
export type Locate = (file: string) => string | null;

export interface Link {
  /** One line to the harness. */
  send(message: unknown): void;
  emit(event: HarnessEvent): void;
  /** The provider's status for this process's latest request, if the gateway has seen one. */
  providerStatus?(): number | null;
}

export interface Conversation {
  /** One parsed line from the harness, of any shape. */
  read(message: unknown): void;
  answer(questionId: string, answer: Answer): void;
  /** Adds a message to the turn under way, or starts another. `receipt` events tell how far it gets. */
  steer(id: string, text: string): void;
  /** Stops the turn under way, with its tool calls and questions. An `interrupted` event follows, also if there is none. */
  interrupt(): void;
  /** Empties its queue, as `dropped`. It is for a harness that would take a message in while it exits, and not say so. */
  takeBack?(): void;
  /** Asks for a `cost` event, of a harness that does not send them unasked. */
  requestCost?(): void;
  /** The work is being stopped. Its processes are signalled whatever this does. */
  cancel?(): void;
  /** For one that handles lines later than `read`. There are no more, and it resolves once all are handled. */
  drain?(): Promise<void>;
  /** The true outcome, if the process were to end so after the lines that are read. It may be asked more than once. */
  conclude(exit: HarnessExit): Ending;
}

export interface Answer {
  allow: boolean;
  /** Why it was denied, or what was said with an approval. */
  message: string | null;
  /** One for each of the call's `questions`, if it was allowed. */
  replies?: string[];
  /** The policy answered, and no person. */
  isAutomatic?: boolean;
}

export interface ToolCall {
  id: string;
  tool: string;
  input: unknown;
  /** The input as a person would read it. */
  text: string;
  /** Set if it runs a shell command, and says exactly which. */
  command?: string;
  /** It is more than a permission, so no rule from an earlier approval may answer it. */
  needsPerson?: boolean;
  /** Set if the call asks the user for replies, and not for permission. */
  questions?: UserQuestion[];
}

export interface UserQuestion {
  text: string;
  /** The harnesses have the model put the one that it recommends first. */
  choices: string[];
}

/** A message is `blocked` if a hook, a command or an extension took it in place of the model. */
export type ReceiptStage = "queued" | "delivered" | "dropped" | "blocked";

/** Text is whole and raw. It is the runner that hides secrets, and must do so before anything is cut. */
export type HarnessEvent =
  | { kind: "session"; id: string; model: string | null }
  | { kind: "activity"; activity: "working" }
  /** It waits out a rate limit by itself. The time is in milliseconds since the epoch. */
  | { kind: "activity"; activity: "rate_limited"; resetsAt?: number | null }
  /** Its turn has failed on a limit that lifts at that time. It takes another if it is steered. */
  | { kind: "limited"; resetsAt: number }
  /** Its turn has failed because its account's allowance is used up. A 429 that it retries is not that. */
  | { kind: "usage_limit"; resetsAt: number | null }
  | { kind: "usage"; windows: UsageWindow[] }
  | { kind: "text"; text: string; delegated: boolean }
  | { kind: "tool_call"; call: ToolCall; delegated: boolean }
  | { kind: "tool_result"; id: string; output: string; isError: boolean; delegated: boolean }
  /** Of this process alone. Null if the model has no known price. */
  | { kind: "cost"; usd: number | null }
  /** The harness's own total for the conversation, from which a later process has to count. */
  | { kind: "conversation_cost"; usd: number }
  | { kind: "question"; id: string; call: ToolCall }
  | { kind: "question_withdrawn"; id: string }
  | { kind: "receipt"; id: string; stage: ReceiptStage }
  /** A prompt or a message has passed the harness's hooks, commands and extensions, and goes to the model. */
  | { kind: "input_accepted" }
  /** One of those took it instead. `text` says which, in its own words if it had any. */
  | { kind: "input_blocked"; text: string }
  /** The run's result should mention this. */
  | { kind: "warning"; text: string }
  | { kind: "denial"; call: ToolCall }
  | { kind: "retry"; attempt: number | null; status: number | null; error: string; delayMs: number | null }
  | { kind: "error"; text: string }
  | { kind: "summary"; text: string }
  /** After `interrupt`: a message would now start another turn. Those that the stop has cost were `dropped` before this. */
  | { kind: "interrupted" }
  /** Its turn is over. With no background command to wake it, it will exit when its input is closed. */
  | { kind: "idle"; backgroundCommands: number };

/** How much of a subscription's allowance for one stretch of time is used. */
export interface UsageWindow {
  /** Its length, such as `5h`, or else the harness's own word for it. */
  name: string;
  usedPercent: number;
  resetsAt: number | null;
}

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
