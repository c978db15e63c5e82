import { asFields, asNumber, type Fields } from "../common/fields.ts";

const COMMAND = /^\s*\/[\w:.-]+(\s|$)/;

/** An agent would obey a command in a message, and the model would never hear of it. */
export function asMessage(text: string): string {
  return COMMAND.test(text) ? `Message: ${text}` : text;
}

/**
 * Follows a prompt that may be one of the agent's own commands. The answer to such a command comes as the model's text would, so
 * it takes some other sign to show that a model was asked. The agent's list of its commands is no help, since it may come late.
 */
export class SlashCommand {
  #isUnproven: boolean;

  constructor(prompt: string) {
    this.#isUnproven = COMMAND.test(prompt);
  }

  get isUnproven(): boolean {
    return this.#isUnproven;
  }

  noteCall(): void {
    this.#isUnproven = false;
  }

  /** Reads an update, or the result of the prompt. */
  read({ sessionUpdate, usage, _meta }: Fields): void {
    const hasTokens = [usage, asFields(_meta).usage].some(
      (each) => (asNumber(asFields(each).outputTokens) ?? 0) > 0,
    );
    if (hasTokens || sessionUpdate === "agent_thought_chunk") this.#isUnproven = false;
  }
}
