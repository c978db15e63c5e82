import { describeLostMessage, type InboxText, type MessageStage, receiptOf } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import type { Journal } from "../record/journal.ts";
import { warn } from "./warn.ts";

type Hand = (id: string, text: string) => void;

const MAX_LISTED = 100;

/** The operator's messages to one attempt. They go to the harness in order, and again only if it has given one back. */
export class Messages {
  /** Set while a harness can be interrupted. It is to stop the turn, and to have `endInterruption` called. */
  interrupt: (() => void) | null = null;
  /** Set while a harness needs its queue emptied before it is stopped. */
  takeBack: (() => void) | null = null;
  readonly #journal: Journal;
  readonly #isSwitching: () => boolean;
  readonly #waiting: InboxText[] = [];
  readonly #held = new Set<string>();
  /** Handed over, and not yet in the conversation. */
  readonly #underWay = new Map<string, MessageStage>();
  readonly #unsettled = new Map<string, InboxText>();
  /** While a turn is being stopped: the messages that the harness has given back. Otherwise null. */
  #givenBack: InboxText[] | null = null;
  #hand: Hand | null = null;
  #isClosed = false;

  constructor({ journal, supervisor }: Pick<Attempt, "journal" | "supervisor">) {
    this.#journal = journal;
    this.#isSwitching = () => supervisor.isSwitching;
  }

  get isInterrupting(): boolean {
    return this.#givenBack !== null;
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
    const { id, text, actor, interrupt, isLogged } = message;
    if (!isLogged) {
      this.#journal.event("message", { id, text, actor, interrupt });
      this.#journal.say("message", `${actor}${interrupt ? ", interrupting" : ""}: ${text}`);
    }
    this.#unsettled.set(id, message);
    this.#waiting.push(message);
    if (this.#isClosed) this.close();
    else if (interrupt && this.interrupt && !this.isInterrupting) {
      this.#givenBack = [];
      this.interrupt();
    } else this.release();
  }

  endInterruption(): void {
    this.#waiting.unshift(...(this.#givenBack ?? []));
    this.#givenBack = null;
    this.release();
  }

  /** Hands over those that wait, unless a question is open or a turn is being stopped. */
  release(): void {
    if (this.isInterrupting) return;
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
    if (!this.areWaiting) return undefined;
    const mustWait = this.#journal.status.question || this.isInterrupting || this.#isSwitching();
    const message = mustWait ? undefined : this.#waiting.shift();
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
    const message = this.#unsettled.get(id);
    if (stage === "dropped" && message && this.#givenBack) this.#givenBack.push(message);
    else this.#record(id, stage);
    if (stage === "queued" && this.#isSwitching()) this.prepareSwitch();
  }

  /** What is in the harness's queue is held for the next attempt, unless it reaches the model after all. */
  prepareSwitch(): void {
    const queued = [...this.#underWay].filter(([, stage]) => stage === "queued");
    if (queued.length > 0 && this.takeBack) this.takeBack();
    else for (const [id] of queued) this.#list(id, "held");
  }

  /** The harness takes no more. */
  close(): void {
    this.#isClosed = true;
    this.#hand = null;
    const unsent = [...(this.#givenBack?.splice(0) ?? []), ...this.#waiting.splice(0)];
    for (const { id } of unsent) this.#record(id, "dropped");
  }

  /** The harness has ended, and its queue with it. Of the others, no one can say. */
  conclude(): void {
    this.close();
    for (const [id, stage] of this.#underWay) this.#record(id, stage === "queued" ? "dropped" : stage);
    this.#underWay.clear();
  }

  #record(id: string, stage: MessageStage): void {
    if (stage === "dropped" && this.#isSwitching()) {
      // The daemon passes it on to the next attempt.
      this.#list(id, "held");
      return;
    }
    this.#journal.event("receipt", { message_id: id, receipt: receiptOf(stage) });
    if (receiptOf(stage) === "dropped" || (stage === "unconfirmed" && this.#isSwitching())) {
      warn(
        this.#journal,
        describeLostMessage(this.#journal.redact(this.#unsettled.get(id)?.text ?? ""), stage),
      );
    }
    if (stage !== "held" && stage !== "queued") this.#unsettled.delete(id);
    this.#list(id, stage);
  }

  #list(id: string, stage: MessageStage): void {
    const stages = Object.entries({ ...this.#journal.status.messages, [id]: stage });
    this.#journal.update({ messages: Object.fromEntries(stages.slice(-MAX_LISTED)) });
  }
}
