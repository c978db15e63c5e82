import { randomUUID } from "node:crypto";
import { endedEarly, endOfTurn, harnessFailure, promptBlocked, retryEvents } from "../common/endings.ts";
import { asFields, asText, type Fields } from "../common/fields.ts";
import { HistoryFile } from "../common/history-file.ts";
import { resetTimeOf } from "../common/reset-time.ts";
import type { Answer, Assignment, Conversation, Ending, HarnessExit, Link, ToolCall } from "../harness.ts";
import { Approvals } from "./approvals.ts";
import { AsyncQuestions } from "./async-questions.ts";
import { CODEX, endingOf, statusOf } from "./ending.ts";
import { Inputs } from "./inputs.ts";
import { completionEvents, toolCallOf } from "./items.ts";
import { Meter } from "./meter.ts";
import { Rpc, textInput } from "./rpc.ts";
import { GREETING, threadRequest } from "./thread.ts";
import { windowsOf } from "./usage.ts";

/** One process of Codex's app server, with one thread and those of its subagents. */
export class CodexConversation implements Conversation {
  readonly #link: Link;
  readonly #rpc: Rpc;
  readonly #meter: Meter;
  readonly #approvals: Approvals;
  readonly #asyncQuestions: AsyncQuestions;
  readonly #inputs: Inputs;
  readonly #calls = new Map<unknown, ToolCall>();
  readonly #busySubagents = new Set<unknown>();
  #threadId: string | null = null;
  /** Of the main thread, while one is under way. */
  #turnId: unknown = null;
  #isInterrupting = false;
  /** Only of a resumed thread, which reports a reply's usage no sooner than its tool calls have ended. */
  #rollout: HistoryFile | null = null;
  #lastWords: string | null = null;
  #limitResetsAt: number | null = null;
  /** Of the latest turn, and null while that is under way. */
  #ending: Ending | null = null;
  /** Of the latest turn that was not blocked. */
  #lastTrueEnding: Ending | null = null;

  constructor(assignment: Assignment, link: Link) {
    this.#link = link;
    this.#rpc = new Rpc(link);
    this.#meter = new Meter(link, assignment.prices);
    this.#approvals = new Approvals(link, this.#rpc, assignment.allow);
    this.#asyncQuestions = new AsyncQuestions(link);
    this.#inputs = new Inputs(link);
    const refused = (error: string): void =>
      this.#end(
        error.includes("no rollout found") ? { kind: "conversation_gone" } : harnessFailure(CODEX, error),
      );
    const begin = ({ thread, model, serviceTier }: Fields): void => {
      const id = asText(asFields(thread).id) ?? "";
      this.#threadId = id;
      const rollout = assignment.resumeSession === null ? null : asText(asFields(thread).path);
      if (rollout !== null) this.#rollout = new HistoryFile(rollout, Date.now(), assignment.locate);
      this.#meter.open(asText(model));
      this.#meter.noteTier(id, asText(serviceTier), true);
      const done = (): void => link.emit({ kind: "session", id, model: asText(model) });
      const images = assignment.images.map(({ path }) => ({ type: "localImage", path }));
      const input = [...textInput(assignment.prompt), ...images];
      this.#rpc.call("turn/start", { threadId: id, input }, { done, refused });
    };
    const openThread = (): void => {
      link.send({ method: "initialized" });
      this.#rpc.call(...threadRequest(assignment), { done: begin, refused });
    };
    this.#rpc.call("initialize", GREETING, { done: openThread, refused });
  }

  read(message: unknown): void {
    const line = asFields(message);
    const [method, params] = [asText(line.method), asFields(line.params)];
    if (method === null) this.#rpc.readReply(line);
    else if (line.id !== undefined)
      this.#approvals.read(line.id, method, params, this.#calls.get(params.itemId));
    else this.#readNotification(method, params);
  }

  answer(questionId: string, answer: Answer): void {
    const message = this.#asyncQuestions.answer(questionId, answer);
    if (message === null) this.#approvals.answer(questionId, answer);
    else this.steer(randomUUID(), message);
  }

  /** `turn/start` joins a turn that is under way, so there is no race with that turn's end. */
  steer(id: string, text: string): void {
    this.#rpc.call(
      "turn/start",
      { threadId: this.#threadId, clientUserMessageId: id, input: textInput(text) },
      {
        done: () => this.#inputs.queue(id),
        refused: () => this.#link.emit({ kind: "receipt", id, stage: "dropped" }),
      },
    );
  }

  interrupt(): void {
    const [threadId, turnId] = [this.#threadId, this.#turnId];
    this.#isInterrupting = true;
    if (turnId === null) this.#endInterruption();
    else this.#rpc.call("turn/interrupt", { threadId, turnId }, { refused: () => this.#endInterruption() });
  }

  requestCost(): void {
    if (this.#threadId !== null && this.#rollout) this.#meter.readRollout(this.#threadId, this.#rollout);
  }

  conclude(exit: HarnessExit): Ending {
    this.requestCost();
    const diedWhileDelegating = this.#ending?.kind === "succeeded" && this.#busySubagents.size > 0;
    return this.#ending === null || diedWhileDelegating ? endedEarly(CODEX, exit) : this.#ending;
  }

  #readNotification(method: string, params: Fields): void {
    const delegated = params.threadId !== this.#threadId;
    this.#meter.read(method, params);
    if (!delegated) this.#inputs.read(method, params);
    if (method === "turn/started") this.#readTurnStart(params, delegated);
    else if (method === "turn/completed")
      this.#readTurnEnd(params.threadId, asFields(params.turn), delegated);
    else if (method === "item/started") this.#readItemStart(asFields(params.item), delegated);
    else if (method === "item/completed") this.#readItemEnd(asFields(params.item), delegated);
    else if (method === "error") this.#readError(asFields(params.error), params.willRetry === true);
    else if (method === "serverRequest/resolved") this.#approvals.readResolved(params.requestId);
    else if (method === "account/rateLimits/updated") this.#readLimits(asFields(params.rateLimits));
    if (method === "turn/completed" && !delegated) {
      this.#turnId = null;
      this.#endInterruption();
    }
  }

  #endInterruption(): void {
    if (!this.#isInterrupting) return;
    this.#isInterrupting = false;
    const done = (): void => this.#link.emit({ kind: "interrupted" });
    // Codex only stops waiting for a command, and leaves it running.
    this.#rpc.call("thread/backgroundTerminals/clean", { threadId: this.#threadId }, { done, refused: done });
  }

  #readLimits(limits: Fields): void {
    const windows = windowsOf(limits);
    this.#limitResetsAt = resetTimeOf(windows);
    this.#link.emit({ kind: "usage", windows });
  }

  #readTurnStart({ threadId, turn }: Fields, delegated: boolean): void {
    if (delegated) this.#busySubagents.add(threadId);
    else [this.#ending, this.#turnId] = [null, asFields(turn).id];
    this.#link.emit({ kind: "activity", activity: "working" });
  }

  #readTurnEnd(threadId: unknown, turn: Fields, delegated: boolean): void {
    if (delegated) {
      this.#busySubagents.delete(threadId);
      if (this.#ending?.kind === "succeeded") this.#end(this.#ending);
      return;
    }
    const { block, hasAskedModel, isCutShort, hasBlockedMessage } = this.#inputs;
    if (turn.status === "completed" && isCutShort) {
      this.#lastTrueEnding = harnessFailure(CODEX, `its turn was cut short, since ${block}`);
      // Codex ends the whole turn for one blocked message, though the task itself was allowed.
      if (hasBlockedMessage) this.#goOn(this.#lastTrueEnding);
      else this.#end(this.#lastTrueEnding);
      return;
    }
    if (turn.status === "completed" && block !== null && !hasAskedModel) {
      // A message that a hook blocked must not hide how the work before it ended.
      this.#end(this.#lastTrueEnding ?? promptBlocked(block));
      return;
    }
    const ending = endingOf(turn);
    this.#lastTrueEnding = ending;
    if (ending.kind === "succeeded" && this.#lastWords !== null) {
      this.#link.emit({ kind: "summary", text: this.#lastWords });
    }
    if (asFields(turn.error).codexErrorInfo === "usageLimitExceeded")
      this.#link.emit({ kind: "usage_limit", resetsAt: this.#limitResetsAt });
    this.#end(ending, statusOf(asFields(turn.error)) === 429 ? this.#limitResetsAt : null);
  }

  #goOn(otherwise: Ending): void {
    const input = textInput("Your turn was cut short. Go on with the task.");
    this.#rpc.call(
      "turn/start",
      { threadId: this.#threadId, input },
      { refused: () => this.#end(otherwise) },
    );
  }

  #readItemStart(item: Fields, delegated: boolean): void {
    if (this.#ending === null) this.#link.emit({ kind: "activity", activity: "working" });
    const call = toolCallOf(item);
    if (!call) return;
    this.#calls.set(call.id, call);
    this.#link.emit({ kind: "tool_call", call, delegated });
  }

  #readItemEnd(item: Fields, delegated: boolean): void {
    this.#calls.delete(item.id);
    if (item.type === "agentMessage" && !delegated) this.#lastWords = asText(item.text);
    for (const event of completionEvents(item, delegated)) this.#link.emit(event);
    if (!delegated) this.#asyncQuestions.read(item);
  }

  #readError(error: Fields, willRetry: boolean): void {
    const text = asText(error.additionalDetails) ?? asText(error.message) ?? "unknown";
    const retry = { attempt: null, status: statusOf(error), error: text, delayMs: null };
    for (const event of willRetry ? retryEvents(retry) : [{ kind: "error", text } as const])
      this.#link.emit(event);
  }

  #end(ending: Ending, resetsAt: number | null = null): void {
    this.#ending = ending;
    this.#link.emit(endOfTurn(resetsAt, ending.kind === "succeeded" ? this.#busySubagents.size : 0));
  }
}
