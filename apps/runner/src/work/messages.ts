import { describeLostMessage, type InboxText, type MessageStage, receiptOf } from "@warden/run-folder";
import type { Journal } from "../record/journal.ts";
import { warn } from "./warn.ts";

type Hand = (id: string, text: string) => void;

const MAX_LISTED = 100;

/** The operator's messages to one attempt. Each is handed to the harness at most once, in order. */
export class Messages {
  readonly #journal: Journal;
  readonly #waiting: InboxText[] = [];
  readonly #held = new Set<string>();
  /** Handed over, and not yet in the conversation. */
  readonly #underWay = new Map<string, MessageStage>();
  readonly #texts = new Map<string, string>();
  #hand: Hand | null = null;
  #isClosed = false;

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  get areWaiting(): boolean {
    return this.#waiting.length > 0;
  }

  get isOpen(): boolean {
    return this.#hand !== null;
  }

  get arePending(): boolean {
    return this.#waiting.length + this.#underWay.size > 0;
  }

  /** The harness can take messages from now on. */
  open(hand: Hand): void {
    if (!this.#isClosed) this.#hand = hand;
    this.release();
  }

  receive(message: InboxText): void {
    const { id, text, actor } = message;
    this.#journal.event("message", { id, text, actor });
    this.#journal.say("message", `${actor}: ${text}`);
    this.#texts.set(id, text);
    this.#waiting.push(message);
    if (this.#isClosed) this.close();
    else this.release();
  }

  /** Hands over those that wait, unless a question is open. */
  release(): void {
    while (this.#hand) {
      const message = this.takeNext();
      if (!message) break;
      this.#hand(message.id, message.text);
    }
    if (!this.#journal.status.question) return;
    for (const { id } of this.#waiting.filter(({ id }) => !this.#held.has(id))) {
      this.#held.add(id);
      this.#record(id, "held");
    }
  }

  /** For whoever hands them over one at a time, in place of `open`. */
  takeNext(): InboxText | undefined {
    const message = this.#journal.status.question ? undefined : this.#waiting.shift();
    if (message) {
      this.#underWay.set(message.id, "unconfirmed");
      this.#list(message.id, "unconfirmed");
    }
    return message;
  }

  /** What the harness says of a message that it was handed. */
  confirm(id: string, stage: Exclude<MessageStage, "held">): void {
    if ((this.#underWay.get(id) ?? stage) === stage) return;
    if (stage === "queued") this.#underWay.set(id, stage);
    else this.#underWay.delete(id);
    this.#record(id, stage);
  }

  /** The harness takes no more. */
  close(): void {
    this.#isClosed = true;
    this.#hand = null;
    for (const { id } of this.#waiting.splice(0)) this.#record(id, "dropped");
  }

  /** The harness has ended, and its queue with it. Of the others, no one can say. */
  conclude(): void {
    this.close();
    for (const [id, stage] of this.#underWay) this.#record(id, stage === "queued" ? "dropped" : stage);
    this.#underWay.clear();
  }

  #record(id: string, stage: MessageStage): void {
    this.#journal.event("receipt", { message_id: id, receipt: receiptOf(stage) });
    if (receiptOf(stage) === "dropped") {
      warn(this.#journal, describeLostMessage(this.#journal.redact(this.#texts.get(id) ?? ""), stage));
    }
    if (stage !== "held" && stage !== "queued") this.#texts.delete(id);
    this.#list(id, stage);
  }

  #list(id: string, stage: MessageStage): void {
    const stages = Object.entries({ ...this.#journal.status.messages, [id]: stage });
    this.#journal.update({ messages: Object.fromEntries(stages.slice(-MAX_LISTED)) });
  }
}
