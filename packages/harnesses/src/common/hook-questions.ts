import { isDeepStrictEqual } from "node:util";
import type { ToolCall } from "../harness.ts";
import type { Signal, TerminalLink } from "../interactive.ts";
import type { Fields } from "./fields.ts";

export interface HookQuestion {
  signal: Signal;
  call: ToolCall;
}

/** Permission prompts whose hooks wait. Each has a pipe of its own, so an answer can reach no other. */
export class HookQuestions {
  readonly #link: TerminalLink;
  readonly #open = new Map<string, HookQuestion>();

  constructor(link: TerminalLink) {
    this.#link = link;
  }

  get all(): HookQuestion[] {
    return [...this.#open.values()];
  }

  ask(signal: Signal, call: ToolCall): void {
    this.#open.set(signal.id, { signal, call });
    this.#link.emit({ kind: "question", id: signal.id, call });
  }

  take(id: string): HookQuestion | undefined {
    const question = this.#open.get(id);
    this.#open.delete(id);
    return question;
  }

  /** For those that someone has settled in the terminal. */
  withdraw(isSettled: (question: HookQuestion) => boolean): void {
    for (const { signal } of this.all.filter(isSettled)) {
      this.#open.delete(signal.id);
      signal.reply(null);
      this.#link.emit({ kind: "question_withdrawn", id: signal.id });
    }
  }

  /** A prompt does not carry the id of its call. */
  withdrawFor({ tool, input }: ToolCall): void {
    const first = this.all.find(({ call }) => call.tool === tool && isDeepStrictEqual(call.input, input));
    this.withdraw((question) => question === first);
  }
}

export function permissionReply(decision: Fields): Fields {
  return { hookSpecificOutput: { hookEventName: "PermissionRequest", decision } };
}
