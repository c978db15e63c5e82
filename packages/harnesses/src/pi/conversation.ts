import { randomUUID } from "node:crypto";
import { endedEarly, endOfTurn, promptBlocked, retryEvents } from "../common/endings.ts";
import { asFields, asNumber, asOutput, asText, type Fields } from "../common/fields.ts";
import type { Answer, Assignment, Conversation, Ending, HarnessExit, Link } from "../harness.ts";
import { modelName, OPENING } from "./catalogue.ts";
import { closingOf, contentEvents, imageContent } from "./content.ts";
import { Dialogs } from "./dialogs.ts";
import { endingOf, PI, refusalOf, resetTimeIn, statusIn, usageLimitIn } from "./ending.ts";
import { Meter } from "./meter.ts";
import { Prompts } from "./prompts.ts";

/** A command that hands the model a prompt of its own does so a moment after Pi has called it handled. */
const COMMAND_PATIENCE_MS = 3000;
const ABORT = "warden-abort";

/** One process of Pi, in its RPC mode. */
export class PiConversation implements Conversation {
  readonly #assignment: Assignment;
  readonly #link: Link;
  readonly #meter: Meter;
  readonly #prompts: Prompts;
  readonly #dialogs: Dialogs;
  readonly #opening = new Map<unknown, Fields>();
  readonly #earlyRemarks: string[] = [];
  #hasWorked = false;
  /** What an extension last told the user, or failed with. */
  #extensionSaid: string | null = null;
  #lastReply: Fields = {};
  /** Of the latest turn, and null while that is under way. */
  #ending: Ending | null = null;

  constructor(assignment: Assignment, link: Link) {
    this.#assignment = assignment;
    this.#link = link;
    this.#meter = new Meter(link, assignment.prices);
    this.#prompts = new Prompts(link);
    this.#dialogs = new Dialogs(link);
    for (const command of OPENING) link.send(command);
  }

  read(message: unknown): void {
    const line = asFields(message);
    if (line.type === "response") this.#readResponse(line);
    else if (line.type === "agent_start" || line.type === "turn_start") this.#readStart();
    else if (line.type === "message_end") this.#readMessage(asFields(line.message));
    else if (line.type === "compaction_end") this.#meter.count(asFields(line.result));
    else if (line.type === "entry_appended") this.#meter.countEntry(asFields(line.entry));
    else if (line.type === "auto_retry_start") this.#readRetry(line);
    else if (line.type === "extension_error") this.#extensionSaid = asText(line.error);
    else if (line.method === "notify") this.#extensionSaid = asText(line.message);
    else if (line.type === "extension_ui_request") this.#dialogs.read(line);
    else if (line.type === "agent_settled") this.#readSettled(line);
  }

  answer(questionId: string, answer: Answer): void {
    this.#dialogs.answer(questionId, answer, (text) =>
      this.#hasWorked ? this.steer(randomUUID(), text) : this.#earlyRemarks.push(text),
    );
  }

  steer(id: string, text: string): void {
    this.#prompts.send({ ids: [id], text });
  }

  interrupt(): void {
    this.#link.send({ id: ABORT, type: "abort" });
    // Pi replies once the turn is over, which a dialog would hold up.
    this.#dialogs.cancelAll();
  }

  takeBack(): void {
    this.#prompts.takeBack();
  }

  conclude(exit: HarnessExit): Ending {
    if (this.#opening.size === 0 && exit.stderr.includes("No session found"))
      return { kind: "conversation_gone" };
    return this.#ending ?? endedEarly(PI, exit);
  }

  #readResponse(line: Fields): void {
    if (OPENING.some(({ id }) => id === line.id)) {
      this.#opening.set(line.id, asFields(line.data));
      if (this.#opening.size === OPENING.length) this.#open();
      return;
    }
    if (line.id === ABORT) this.#link.emit({ kind: "interrupted" });
    this.#prompts.readResponse(line);
    if (line.command !== "prompt" || this.#hasWorked) return;
    if (line.success === false) this.#end(refusalOf(asText(line.error) ?? "it refused the prompt"));
    else if (asFields(line.data).disposition === "handled")
      setTimeout(() => this.#endUnlessWorking(), COMMAND_PATIENCE_MS).unref();
  }

  #endUnlessWorking(): void {
    if (this.#hasWorked) return;
    const said = this.#extensionSaid === null ? "" : `, and said: ${this.#extensionSaid}`;
    this.#end(promptBlocked(`an extension of Pi's took it${said}`));
  }

  #open(): void {
    const { messageCount, model } = this.#opening.get("get_state") ?? {};
    // Given the id of a session that it does not have, Pi makes an empty one.
    if (this.#assignment.resumeSession !== null && messageCount === 0) {
      this.#end({ kind: "conversation_gone" });
      return;
    }
    this.#meter.open(asFields(model), this.#opening.get("get_available_models")?.models);
    this.#prompts.send({
      ids: [],
      text: this.#assignment.prompt,
      images: imageContent(this.#assignment.images),
    });
  }

  #readStart(): void {
    this.#ending = null;
    // Not sooner: a message that overtook the prompt would start the run in its place.
    const { sessionId, model } = this.#opening.get("get_state") ?? {};
    const id = asText(sessionId);
    if (!this.#hasWorked && id !== null)
      this.#link.emit({ kind: "session", id, model: modelName(asFields(model)) });
    this.#hasWorked = true;
    for (const text of this.#earlyRemarks.splice(0)) this.steer(randomUUID(), text);
    this.#link.emit({ kind: "activity", activity: "working" });
  }

  #readMessage(message: Fields): void {
    if (message.role === "user") this.#prompts.readUserMessage(asOutput(message.content));
    if (message.role === "assistant") this.#lastReply = message;
    for (const event of contentEvents(message)) this.#link.emit(event);
    this.#meter.count(message);
  }

  #readRetry(line: Fields): void {
    const error = asText(line.errorMessage) ?? "unknown";
    const retry = {
      attempt: asNumber(line.attempt),
      status: statusIn(error),
      error,
      delayMs: asNumber(line.delayMs),
    };
    for (const event of retryEvents(retry)) this.#link.emit(event);
  }

  #readSettled({ aborted }: Fields): void {
    const reply = aborted === true ? { stopReason: "aborted" } : this.#lastReply;
    const { events, error } = closingOf(reply);
    for (const event of [...events, ...usageLimitIn(error ?? "")]) this.#link.emit(event);
    this.#end(endingOf(reply), resetTimeIn(error ?? ""));
  }

  #end(ending: Ending, resetsAt: number | null = null): void {
    this.#ending = ending;
    this.#link.emit(endOfTurn(resetsAt, 0));
  }
}
