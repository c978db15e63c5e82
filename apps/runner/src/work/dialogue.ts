import type { Writable } from "node:stream";
import type { Conversation, Ending, HarnessEvent, HarnessExit, Link } from "@warden/harnesses";
import { countOf, formatDuration, messageOf, type PermissionMode } from "@warden/protocol";
import { type InboxMessage, parseJson } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { recordCost } from "./budget.ts";
import { Messages } from "./messages.ts";
import { narrate } from "./narrate.ts";
import { Questions } from "./questions.ts";

/** A reply is counted a little after its last block is shown, and a long tool call brings no other occasion to ask. */
const COST_CHECKS_MS = [0, 200, 2000];
const EXIT_PATIENCE_MS = 10_000;
/** Long enough for a test suite that the agent waits on. A server that it forgot would never end. */
const BACKGROUND_PATIENCE_MS = 600_000;

/** Acts on what a running harness says. */
export class Dialogue {
  readonly questions: Questions;
  readonly #messages: Messages;
  readonly #attempt: Attempt;
  readonly #input: Writable;
  readonly #conversation: Conversation;
  #costChecks: NodeJS.Timeout[] = [];
  #exitPatience: NodeJS.Timeout | undefined;

  constructor(
    attempt: Attempt,
    mode: PermissionMode,
    input: Writable,
    converse: (link: Link) => Conversation,
  ) {
    this.#attempt = attempt;
    this.#input = input;
    this.#messages = new Messages(attempt.journal);
    // A harness that has stopped reading says why on its other streams.
    input.on("error", () => {});
    this.questions = new Questions(attempt.journal, mode, (id, answer) =>
      this.#conversation.answer(id, answer),
    );
    this.#conversation = converse({
      send: (message) => input.writable && input.write(`${JSON.stringify(message)}\n`),
      emit: (event) => this.#act(event),
    });
  }

  read(line: string): void {
    const { journal } = this.#attempt;
    journal.harnessLine(line);
    const message = parseJson(line);
    try {
      if (message === undefined) journal.say("stdout", line);
      else this.#conversation.read(message);
    } catch (error) {
      journal.event("error", { text: `a line from the harness was not understood: ${messageOf(error)}` });
    }
  }

  take(message: InboxMessage): void {
    if (message.kind === "message") this.#messages.receive(message);
    else this.questions.answer(message);
    this.#messages.release();
  }

  conclude(exit: HarnessExit): Ending {
    for (const timer of [...this.#costChecks, this.#exitPatience]) clearTimeout(timer);
    this.#input.destroy();
    this.#messages.conclude();
    return this.#conversation.conclude(exit);
  }

  #act(event: HarnessEvent): void {
    switch (event.kind) {
      case "activity":
        clearTimeout(this.#exitPatience);
        this.questions.setActivity(event.activity);
        this.#checkCost();
        break;
      case "idle":
        this.#windDown(event.backgroundCommands);
        break;
      case "cost":
        recordCost(this.#attempt, event.usd);
        break;
      case "question":
        this.questions.ask(event.id, event.call);
        break;
      case "question_withdrawn":
        this.questions.withdraw(event.id);
        this.#messages.release();
        break;
      case "receipt":
        this.#messages.confirm(event.id, event.stage);
        break;
      case "session":
        narrate(this.#attempt.journal, event);
        this.#messages.open((id, text) => this.#conversation.steer(id, text));
        break;
      case "denial":
        this.questions.recordDenial(event.call);
        break;
      default:
        narrate(this.#attempt.journal, event);
    }
  }

  #windDown(backgroundCommands: number): void {
    const { journal, supervisor } = this.#attempt;
    const patienceMs = backgroundCommands > 0 ? BACKGROUND_PATIENCE_MS : EXIT_PATIENCE_MS;
    this.questions.setActivity("idle");
    if (backgroundCommands > 0) {
      // The input stays open, or the turn that follows could have no prompt answered.
      const commands = countOf(backgroundCommands, "background command");
      journal.say("note", `waiting up to ${formatDuration(patienceMs)} for ${commands}`);
    } else if (!this.#messages.arePending) {
      this.#messages.close();
      this.#input.end();
    }
    clearTimeout(this.#exitPatience);
    this.#exitPatience = setTimeout(() => void supervisor.sweep(), patienceMs);
  }

  #checkCost(): void {
    for (const timer of this.#costChecks) clearTimeout(timer);
    this.#costChecks = COST_CHECKS_MS.map((delay) =>
      setTimeout(() => this.#conversation.requestCost(), delay),
    );
  }
}
