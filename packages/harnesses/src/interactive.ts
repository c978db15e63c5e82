import type { Answer, Assignment, HarnessEvent, Invocation } from "./harness.ts";

/** A way to run a harness in its own interface. Its hooks reach the runner through files in `scratchDir` alone. */
export interface Interactive {
  invocation(assignment: TerminalAssignment): TerminalInvocation;
  /** Called just before the process starts. */
  follow(assignment: TerminalAssignment, link: TerminalLink): Follower;
  /** Null if it takes its messages as files, and nothing is ever typed. */
  input: Input | null;
  /** It shows no dialog while a hook waits with the question, so it matters whether anyone is attached. */
  hidesQuestions: boolean;
  /** What it prints when `resumeSession` names a conversation that it does not have. */
  conversationGone: RegExp;
  /** What one of its last rows shows during a turn, and at no other time. */
  busySign: RegExp;
}

export interface Input {
  /** Null if the screen does not show its input box. */
  read(screen: Screen): InputBox | null;
  /** The key, as tmux names it, that takes a draft out of the box and leaves it recoverable. */
  draftKey: string;
}

export interface TerminalAssignment extends Assignment {
  /** A cap or a daily budget depends on its cost being known at once. */
  isCapped: boolean;
  /** Set in a sandbox, where `folder` is trusted unasked, and the harness may have written any file of it or of HOME. */
  sandbox?: { folder: string };
}

interface TerminalInvocation extends Invocation {
  /** If not, the prompt goes the way of a message. */
  hasPrompt: boolean;
}

/** What one hook said. */
export interface Signal {
  id: string;
  kind: string;
  payload: unknown;
  /** When it was written, in milliseconds. */
  at: number;
  /** Lets a hook that waits go on, and print `output` unless that is null. False if none waits. */
  reply(output: unknown): boolean;
}

export interface Screen {
  lines: string[];
  cursor: { x: number; y: number; isVisible: boolean };
  isAttached: boolean;
}

export interface InputBox {
  /** What someone has typed there and not sent, or "". */
  draft: string;
}

export type TerminalEvent =
  | HarnessEvent
  /** A prompt was submitted, whoever typed it. */
  | { kind: "prompt"; text: string }
  /** The harness says that a dialog of its own is open, or no longer. */
  | { kind: "dialog"; isOpen: boolean };

export interface TerminalLink {
  emit(event: TerminalEvent): void;
  /** Pastes text into the input box and submits it. */
  type(text: string): void;
  /** Presses a key, if the screen is still as `isExpected` says. */
  press(key: string, isExpected: (screen: Screen) => boolean): void;
  /** Puts a file into `scratchDir`, whole. */
  post(name: string, content: string): void;
}

/** Translates the signals of one process. */
export interface Follower {
  read(signal: Signal): void;
  /** Called many times a second, with the latest look at the screen. */
  tick?(screen: Screen | null): void;
  answer?(questionId: string, answer: Answer): void;
  /** `receipt` events tell how far it gets. */
  steer(id: string, text: string): void;
  /** Stops the turn under way, as Esc does. The messages that this takes out of the harness's queue are `dropped`. */
  interrupt(): void;
  /** As for a `Conversation`. */
  takeBack?(): void;
}
