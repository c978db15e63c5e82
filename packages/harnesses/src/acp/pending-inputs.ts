import type { Answer, Link, ToolCall } from "../harness.ts";

export interface Input {
  /** Null for words of warden's own, which have no receipt. */
  id: string | null;
  text: string;
}

/** An unattended agent that only ever tries what is denied would be prompted for ever. */
export const MAX_PROMPTS_AFTER_DENIALS = 10;

/** What waits for the agent's next prompt. A second prompt in the middle of a turn would cancel that turn. */
export class PendingInputs {
  readonly #link: Pick<Link, "emit">;
  readonly #waiting: Input[] = [];
  /** Those in a prompt of which the agent has given no sign yet. */
  #sent: Input[] | null = null;
  /** Warden's own words in a prompt that failed before any answer. The agent may have forgotten them. */
  #unheard: Input[] = [];
  /** Denials after which the model has said nothing. */
  #denials: { text: string; isAutomatic: boolean }[] = [];
  #promptsAfterDenials = 0;

  constructor(link: Pick<Link, "emit">) {
    this.#link = link;
  }

  get hasEndedOnDenial(): boolean {
    return this.#denials.length > 0;
  }

  get isOverBound(): boolean {
    return this.hasEndedOnDenial && this.#promptsAfterDenials >= MAX_PROMPTS_AFTER_DENIALS;
  }

  add(input: Input): void {
    this.#waiting.push(input);
  }

  /** An answer has no room for words. Gives those of a person's, which must reach the model another way. */
  noteAnswer({ tool, text }: ToolCall, { allow, message, isAutomatic = false }: Answer): Input | null {
    const verdict = `This call was ${allow ? "approved" : "denied"}: ${tool}: ${text}`;
    const advice = (isAutomatic && message) || "Do not try it again. Go on with the task without it.";
    const words = isAutomatic ? null : message;
    if (!allow)
      this.#denials.push({ text: words ? "Go on with the task." : `${verdict}\n${advice}`, isAutomatic });
    return words ? { id: null, text: `${verdict}\nThe operator said: ${words}` } : null;
  }

  /** The model has spoken or called a tool. */
  noteOutput(): void {
    this.#denials = [];
    this.settle("delivered");
  }

  /** The text of the next prompt, or null if nothing waits. */
  take(): string | null {
    if (this.#denials.some(({ isAutomatic }) => isAutomatic)) this.#promptsAfterDenials += 1;
    const inputs = this.#waiting.splice(0);
    const denials = this.#denials.splice(0);
    if (inputs.length + denials.length === 0) return null;
    this.#sent = [...this.#unheard.splice(0), ...inputs];
    return [...this.#sent, ...denials].map(({ text }) => text).join("\n\n");
  }

  /** Says what became of the prompt that was last taken. */
  settle(stage: "delivered" | "dropped"): void {
    const sent = this.#sent;
    this.#sent = null;
    if (sent && stage === "delivered") this.#link.emit({ kind: "input_accepted" });
    // A message is handed over at most once, but a later turn without the task could only succeed falsely.
    if (sent && stage === "dropped") this.#unheard.push(...sent.filter(({ id }) => id === null));
    for (const { id } of sent ?? []) if (id !== null) this.#link.emit({ kind: "receipt", id, stage });
  }

  dropWaiting(): void {
    this.#denials = [];
    this.#sent = this.#waiting.splice(0);
    this.settle("dropped");
  }
}
