import { asFields, asOutput, type Fields } from "../../common/fields.ts";
import type { Follower, Signal, TerminalAssignment, TerminalLink } from "../../interactive.ts";
import { modelName } from "../catalogue.ts";
import { closingOf, contentEvents } from "../content.ts";
import { resetTimeIn, statusIn, usageLimitIn } from "../ending.ts";
import { Meter } from "../meter.ts";

export const MESSAGE_PREFIX = "message.";
export const INTERRUPT_FILE = "interrupt";
const NOT_STARTED = "Pi has started no turn: an extension may have taken the text, or Pi is not logged in";

/** One process of Pi in a terminal, known by warden's extension. No key is ever pressed. */
export class PiFollower implements Follower {
  readonly #link: TerminalLink;
  readonly #meter: Meter;
  /** By the name of its file. */
  readonly #posted = new Map<unknown, { id: string; text: string; isQueued: boolean }>();
  #postings = 0;
  #awaitsFirstPrompt: boolean;
  #lastReply: Fields = {};

  constructor({ prices, prompt }: TerminalAssignment, link: TerminalLink) {
    this.#link = link;
    this.#meter = new Meter(link, prices);
    this.#awaitsFirstPrompt = prompt !== "";
  }

  read({ payload, reply }: Signal): void {
    const event = asFields(payload);
    const { type } = event;
    if (type === "session_start" || type === "model_select") this.#readModel(event);
    else if (type === "agent_start") this.#work();
    else if (type === "message_end") this.#readMessage(asFields(event.message));
    else if (type === "session_compact") this.#meter.count(asFields(event.compactionEntry));
    else if (type === "entry_appended") this.#meter.countEntry(asFields(event.entry));
    else if (type === "agent_settled") this.#settle(event.aborted === true);
    else if (type === "queued") this.#noteQueued(event.name);
    else if (type === "not_started") this.#noteNotStarted();
    else if (type === "request") reply(null);
    else if (type === "ui_prompt_start" || type === "ui_prompt_end")
      this.#link.emit({ kind: "dialog", isOpen: type === "ui_prompt_start" });
  }

  steer(id: string, text: string): void {
    const name = `${MESSAGE_PREFIX}${String(++this.#postings).padStart(9, "0")}`;
    this.#posted.set(name, { id, text, isQueued: false });
    this.#link.post(name, text);
  }

  interrupt(): void {
    this.#link.post(INTERRUPT_FILE, "");
  }

  takeBack(): void {
    this.interrupt();
  }

  #readModel({ id, model, available }: Fields): void {
    this.#meter.open(asFields(model), available);
    if (typeof id !== "string") return;
    this.#link.emit({ kind: "session", id, model: modelName(asFields(model)) });
    if (!this.#awaitsFirstPrompt) this.#link.emit({ kind: "idle", backgroundCommands: 0 });
  }

  #work(): void {
    this.#awaitsFirstPrompt = false;
    this.#lastReply = {};
    this.#link.emit({ kind: "activity", activity: "working" });
  }

  /** Pi tells one extension nothing of what another has taken. It may only be slow, so the message stays unconfirmed. */
  #noteNotStarted(): void {
    this.#link.emit({ kind: "error", text: NOT_STARTED });
    this.#link.emit({ kind: "idle", backgroundCommands: 0 });
  }

  #noteQueued(name: unknown): void {
    const message = this.#posted.get(name);
    if (!message) return;
    message.isQueued = true;
    this.#link.emit({ kind: "receipt", id: message.id, stage: "queued" });
  }

  #readMessage(message: Fields): void {
    if (message.role === "assistant") this.#lastReply = message;
    for (const event of contentEvents(message)) this.#link.emit(event);
    this.#meter.count(message);
    if (message.role !== "user") return;
    this.#link.emit({ kind: "input_accepted" });
    const text = asOutput(message.content);
    const [name, posted] = [...this.#posted].find(([, each]) => each.text === text) ?? [];
    this.#posted.delete(name);
    this.#link.emit(
      posted ? { kind: "receipt", id: posted.id, stage: "delivered" } : { kind: "prompt", text },
    );
  }

  #settle(isAborted: boolean): void {
    const { events, error } = closingOf(isAborted ? {} : this.#lastReply);
    for (const event of [...events, ...usageLimitIn(error ?? "")]) this.#link.emit(event);
    // Esc moves what was queued back into the editor.
    for (const [name, { id, isQueued }] of this.#posted) {
      if (isAborted && isQueued && this.#posted.delete(name))
        this.#link.emit({ kind: "receipt", id, stage: "dropped" });
    }
    this.#link.emit(
      error !== null && statusIn(error) === 429
        ? { kind: "activity", activity: "rate_limited", resetsAt: resetTimeIn(error) }
        : { kind: "idle", backgroundCommands: 0 },
    );
  }
}
