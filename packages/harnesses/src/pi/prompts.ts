import { asFields, asList, asText, asTexts, type Fields } from "../common/fields.ts";
import type { Link, ReceiptStage } from "../harness.ts";

interface Prompt {
  /** Of the operator's messages that it holds. */
  ids: string[];
  text: string;
  images?: Fields[];
}

const CLEAR = "warden-clear";
const TAKE_BACK = "warden-take-back";

/**
 * Follows each prompt until it is in the conversation. Pi takes one from its queue for each request, and the setting
 * that changes this is saved to the user's own file. So a second message takes the first back, and they go as one.
 */
export class Prompts {
  readonly #link: Link;
  readonly #sent = new Map<string, Prompt>();
  /** While the queue is being taken back. */
  #waiting: Prompt[] = [];
  #count = 0;

  constructor(link: Link) {
    this.#link = link;
  }

  send(prompt: Prompt): void {
    const isAnotherQueued = [...this.#sent.values()].some(({ ids }) => ids.length > 0);
    if (this.#waiting.length === 0 && !isAnotherQueued) this.#write(prompt);
    else if (this.#waiting.push(prompt) === 1) this.#link.send({ id: CLEAR, type: "clear_queue" });
  }

  takeBack(): void {
    this.#link.send({ id: TAKE_BACK, type: "clear_queue" });
  }

  readResponse({ id, success, data }: Fields): void {
    if (id === CLEAR) this.#sendTogether(asFields(data));
    if (id === TAKE_BACK) {
      for (const text of asTexts(asList(asFields(data).steering)))
        this.#report(this.#takeByText(text), "dropped");
    }
    const key = asText(id) ?? "";
    // Handled: a command or an extension took it, and no message will follow.
    if (success === false || asFields(data).disposition === "handled") {
      this.#report(this.#take(key), success === false ? "dropped" : "blocked");
    } else {
      this.#report(this.#sent.get(key), "queued");
    }
  }

  readUserMessage(text: string): void {
    this.#link.emit({ kind: "input_accepted" });
    this.#report(this.#takeByText(text), "delivered");
  }

  #sendTogether({ steering, followUp }: Fields): void {
    const texts = asTexts(asList(steering));
    const takenBack = texts.map((text) => ({ ids: this.#takeByText(text)?.ids ?? [], text }));
    const all = [...takenBack, ...this.#waiting.splice(0)];
    this.#write({ ids: all.flatMap(({ ids }) => ids), text: all.map(({ text }) => text).join("\n\n") });
    for (const message of asList(followUp)) this.#link.send({ type: "follow_up", message });
  }

  #write(prompt: Prompt): void {
    const id = `warden-prompt-${++this.#count}`;
    this.#sent.set(id, prompt);
    const { text: message, images = [] } = prompt;
    this.#link.send({
      id,
      type: "prompt",
      message,
      ...(images.length > 0 && { images }),
      streamingBehavior: "steer",
    });
  }

  /** Pi expands a prompt that names a template or a skill. */
  #takeByText(text: string): Prompt | undefined {
    const [key] = [...this.#sent].find(([, sent]) => sent.text === text || sent.text.startsWith("/")) ?? [""];
    return this.#take(key);
  }

  #take(key: string): Prompt | undefined {
    const prompt = this.#sent.get(key);
    this.#sent.delete(key);
    return prompt;
  }

  #report(prompt: Prompt | undefined, stage: ReceiptStage): void {
    for (const id of prompt?.ids ?? []) this.#link.emit({ kind: "receipt", id, stage });
  }
}
