import { randomUUID } from "node:crypto";
import type { Writable } from "node:stream";
import { countOf, messageOf, parseJson } from "@warden/base";
import type {
  Account,
  Assignment,
  Conversation,
  Ending,
  HarnessEvent,
  HarnessExit,
  Link,
} from "@warden/harnesses";
import { NO_TOOL_WORKED } from "@warden/protocol";
import type { AgentWork, InboxAnswer } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { recordCost } from "../limits/cap.ts";
import { LIMIT_LIFTED } from "../limits/rate-limit.ts";
import { StallWatch } from "../limits/stall.ts";
import { uncountedFailure } from "../limits/uncounted.ts";
import { UsageWatch } from "../limits/usage-watch.ts";
import type { Messages } from "../work/messages.ts";
import { narrate } from "../work/narrate.ts";
import { PromptWatch } from "../work/prompt-watch.ts";
import type { Questions } from "../work/questions.ts";
import { warn } from "../work/warn.ts";
import { BetweenTurns } from "./between-turns.ts";
import { ToolTally } from "./tool-tally.ts";

/** A reply is counted a little after its last block is shown, and a long tool call brings no other occasion to ask. */
const COST_CHECKS_MS = [0, 200, 2000];
const STILL_RUNNING: HarnessExit = { code: 0, description: "was stopped", stderr: "" };

/** Acts on what a running harness says. */
export class HeadlessSession {
  readonly questions: Questions;
  readonly #messages: Messages;
  readonly #stall: StallWatch;
  readonly #usage: UsageWatch;
  readonly #endsAtUsageLimit: boolean;
  /** Only the gateway can count what it spends. */
  readonly #needsGateway: boolean;
  readonly #betweenTurns: BetweenTurns;
  readonly #attempt: Attempt;
  readonly #input: Writable;
  readonly #conversation: Conversation;
  readonly #prompt: PromptWatch;
  readonly #tools = new ToolTally();
  /** How many the harness waits for while its turn is over, and null during a turn. */
  #backgroundCommands: number | null = null;
  /** Set when warden stops waiting. Ending a background command wakes the harness, which must not change the outcome. */
  #ending: Ending | null = null;
  /** A question has outlived its turn, and its answer may start another. */
  #awaitsAnswer = false;
  #costChecks: NodeJS.Timeout[] = [];

  constructor(
    attempt: Attempt,
    work: AgentWork,
    account: Account,
    assignment: Assignment,
    messages: Messages,
    input: Writable,
    converse: (link: Link) => Conversation,
  ) {
    this.#attempt = attempt;
    this.#input = input;
    this.#messages = messages;
    this.#stall = new StallWatch(attempt, work.stallMs);
    this.#usage = new UsageWatch(attempt.journal);
    this.#endsAtUsageLimit = work.endsAtUsageLimit ?? false;
    this.#needsGateway = account.toBeCounted !== undefined;
    this.#betweenTurns = new BetweenTurns(attempt);
    this.#prompt = new PromptWatch(attempt, assignment);
    this.#prompt.report(true);
    attempt.supervisor.endIfDone = () => this.#endIfDone();
    // A harness that has stopped reading says why on its other streams.
    input.on("error", () => {});
    this.questions = attempt.questions;
    this.questions.serve(work.permissions, {
      reply: (id, answer) => this.#conversation.answer(id, answer),
      afterOwnQuestion: () => this.#afterQuestion(),
    });
    this.#conversation = converse({
      send: (message) => input.writable && input.write(`${JSON.stringify(message)}\n`),
      emit: (event) => this.#act(event),
      providerStatus: () => attempt.spend.traffic.lastStatus,
    });
    attempt.supervisor.onStop = () => this.#conversation.cancel?.();
    messages.takeBack = this.#conversation.takeBack?.bind(this.#conversation) ?? null;
    messages.interrupt = () => this.#interrupt();
  }

  read(line: string): void {
    const { journal } = this.#attempt;
    journal.harnessLine(line);
    this.#stall.restart();
    const message = parseJson(line);
    try {
      if (message === undefined) journal.say("stdout", line);
      else this.#conversation.read(message);
    } catch (error) {
      journal.event("error", { text: `a line from the harness was not understood: ${messageOf(error)}` });
    }
  }

  answer(answer: InboxAnswer): void {
    this.questions.answer(answer);
    this.#stall.restart();
    this.#afterQuestion();
  }

  async conclude(exit: HarnessExit): Promise<Ending> {
    this.#attempt.supervisor.onStop = null;
    this.#messages.interrupt = null;
    await this.#conversation.drain?.();
    for (const timer of this.#costChecks) clearTimeout(timer);
    this.#awaitsAnswer = false;
    this.#betweenTurns.end();
    this.#stall.stop();
    this.#input.destroy();
    const ending = this.#conversation.conclude(exit);
    const outcome = this.#ending ?? ending;
    // Time may yet run out while the last processes are being ended.
    this.#attempt.supervisor.endIfDone = () => outcome.kind === "succeeded";
    if (outcome.kind === "succeeded" && this.#tools.haveAllFailed && !this.questions.isPlanning)
      warn(this.#attempt.journal, NO_TOOL_WORKED);
    return outcome;
  }

  #interrupt(): void {
    // Until the model has its prompt there is nothing to stop, and a stop could cost the prompt.
    if (this.#prompt.isPending) {
      this.#messages.endInterruption();
      return;
    }
    this.#tools.noteInterruption();
    this.#conversation.interrupt();
  }

  #act(event: HarnessEvent): void {
    this.#usage.follow(event);
    if (event.kind === "usage" || event.kind === "usage_limit") return;
    this.#stall.follow(event);
    this.#tools.follow(event);
    if (this.#needsGateway) this.#requireCounted(event);
    switch (event.kind) {
      case "activity":
        this.#betweenTurns.end();
        this.#awaitsAnswer = false;
        this.#backgroundCommands = null;
        if (event.activity === "rate_limited") this.#showLimit(event.resetsAt ?? null);
        else this.questions.setActivity(event.activity);
        this.#checkCost();
        break;
      case "limited":
        if (this.#endsAtUsageLimit) this.#windDown(0);
        else this.#awaitReset(event.resetsAt);
        break;
      case "idle":
        this.#windDown(event.backgroundCommands);
        break;
      case "cost":
        this.#attempt.spend.report(event.usd);
        recordCost(this.#attempt);
        // The end of its input reaches it sooner than a signal, which must first find its processes.
        if (this.#attempt.supervisor.isStopping) this.#endInput();
        break;
      case "conversation_cost":
        this.#attempt.journal.update({ conversationUsd: event.usd });
        break;
      case "question":
        this.questions.ask(event.id, event.call);
        break;
      case "question_withdrawn":
        this.questions.withdraw(event.id);
        this.#afterQuestion();
        break;
      case "receipt":
        this.#messages.confirm(event.id, event.stage);
        break;
      case "interrupted":
        this.#messages.endInterruption();
        break;
      case "input_accepted":
        this.#prompt.accept();
        break;
      case "input_blocked":
        this.#prompt.block(event.text);
        if (this.#attempt.supervisor.isStopping) this.#endInput();
        break;
      case "session":
        narrate(this.#attempt.journal, event);
        this.#messages.open((id, text) => this.#conversation.steer(id, text));
        break;
      case "denial":
        if (!this.#tools.wasInterrupted(event.call.id)) this.questions.recordDenial(event.call);
        break;
      default:
        narrate(this.#attempt.journal, event);
    }
  }

  /** Text after a failed request may be the agent's report of that, and no model's. */
  #requireCounted({ kind }: HarnessEvent): void {
    const isOfModel =
      kind === "tool_call" || (kind === "text" && this.#attempt.spend.traffic.lastStatus === null);
    const failure = isOfModel ? uncountedFailure(this.#attempt) : null;
    if (failure) this.#attempt.supervisor.stop(failure);
  }

  #windDown(backgroundCommands: number): void {
    this.questions.setActivity("idle");
    // A question about a host is for a process that ends with the run, so only a message that it holds up needs its answer.
    const holdsMessage = this.#attempt.journal.status.question !== null && this.#messages.arePending;
    this.#awaitsAnswer = (this.questions.isHarnessAsking || holdsMessage) && this.#hasSucceeded();
    if (this.#awaitsAnswer) return;
    this.#backgroundCommands = backgroundCommands;
    this.#betweenTurns.awaitExit(backgroundCommands, () => this.#stopWaiting());
    // The input stays open for a turn that may follow, which could have no prompt answered without it.
    const awaitsMessage = this.#messages.isOpen && this.#messages.arePending;
    if (backgroundCommands === 0 && !awaitsMessage) this.#endInput();
  }

  #afterQuestion(): void {
    this.#messages.release();
    if (!this.#awaitsAnswer || this.#attempt.journal.status.question) return;
    this.#awaitsAnswer = false;
    this.#betweenTurns.awaitExit(0, () => this.#stopWaiting());
  }

  #hasSucceeded(): boolean {
    return this.#conversation.conclude(STILL_RUNNING).kind === "succeeded";
  }

  /** The time limit is for the work, and not for a server that the finished work has left running. */
  #endIfDone(): boolean {
    const isAtRest = this.#backgroundCommands !== null && !this.#messages.arePending;
    if (!this.#ending && isAtRest && this.#hasSucceeded()) this.#stopWaiting();
    return this.#ending?.kind === "succeeded";
  }

  #stopWaiting(): void {
    const { journal, supervisor } = this.#attempt;
    this.#ending ??= this.#conversation.conclude(STILL_RUNNING);
    if (this.#backgroundCommands && this.#ending.kind === "succeeded") {
      const commands = countOf(this.#backgroundCommands, "background command");
      warn(journal, `warden stopped ${commands} that the agent had left running after its last turn`);
    }
    this.#endInput();
    void supervisor.sweep();
  }

  #awaitReset(resetsAt: number): void {
    this.#backgroundCommands = null;
    this.#showLimit(resetsAt);
    this.#betweenTurns.awaitReset(resetsAt, () => this.#conversation.steer(randomUUID(), LIMIT_LIFTED));
  }

  #showLimit(resetsAt: number | null): void {
    this.#attempt.journal.update({ resetsAt: resetsAt === null ? null : new Date(resetsAt).toISOString() });
    this.questions.setActivity("rate_limited");
  }

  #endInput(): void {
    // A process that never opened the conversation leaves the messages to the next one.
    if (this.#messages.isOpen) this.#messages.close();
    this.#input.end();
  }

  #checkCost(): void {
    for (const timer of this.#costChecks) clearTimeout(timer);
    this.#costChecks = COST_CHECKS_MS.map((delay) =>
      setTimeout(() => this.#conversation.requestCost?.(), delay),
    );
  }
}
