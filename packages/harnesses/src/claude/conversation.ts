import { randomUUID } from "node:crypto";
import { endedEarly, endOfTurn, retryEvents } from "../common/endings.ts";
import { asFields, asList, asNumber, asText, asTime, type Fields } from "../common/fields.ts";
import type { Answer, Assignment, Conversation, Ending, HarnessExit, Link, ToolCall } from "../harness.ts";
import { contentEvents, userContent } from "./content.ts";
import { CostMeter } from "./cost-meter.ts";
import { CLAUDE, endingOf } from "./ending.ts";
import { askedNoModel, Inputs } from "./inputs.ts";
import { EXIT_PLAN_MODE, permissionDecision, remarkWith, toolCall } from "./tool-calls.ts";
import { windowsOfEvent } from "./usage.ts";

const INTERRUPT = "warden-interrupt";
const STOPPED_BY_HOOK = "a hook stopped Claude Code in the middle of its turn";
const PLAN_PASSED_ON = "Your plan has been passed to the user, whose answer is the next message.";

/** One process of Claude Code, over stream-json. */
export class ClaudeConversation implements Conversation {
  readonly #link: Link;
  readonly #isPlanning: boolean;
  readonly #meter: CostMeter;
  readonly #inputs: Inputs;
  readonly #questions = new Map<string, ToolCall>();
  /** Of the latest turn, and null while that is under way. */
  #result: Fields | null = null;
  /** Of the latest turn that went to the model. */
  #lastTrueResult: Fields | null = null;
  /** Null if it reports none. */
  #sessionState: string | null = null;
  /** Set once it has asked to leave the plan mode that warden put it in. */
  #plan: string | null = null;
  #lastWords = "";
  #backgroundCommands = 0;
  /** Set while the provider says that the subscription is used up. */
  #limit: { resetsAt: number | null } | null = null;

  constructor({ prompt, images, isPlanning, resumeSession, prices }: Assignment, link: Link) {
    this.#link = link;
    this.#isPlanning = isPlanning;
    this.#meter = new CostMeter(link, prices);
    this.#inputs = new Inputs(link);
    if (resumeSession !== null) this.#meter.requestBaseline();
    link.send({ type: "user", message: { role: "user", content: userContent(prompt, images) } });
  }

  read(message: unknown): void {
    const line = asFields(message);
    const requestId = asText(line.request_id) ?? "";
    this.#inputs.read(line);
    if (line.isReplay === true) return;
    if (line.type === "system") this.#readSystem(line);
    else if (line.type === "assistant" || line.type === "user") this.#readContent(line);
    else if (line.type === "result") this.#readResult(this.#withPlan(line));
    else if (line.type === "rate_limit_event") this.#readLimit(asFields(line.rate_limit_info));
    else if (line.type === "control_response") this.#readResponse(asFields(line.response));
    else if (line.type === "control_request") this.#readRequest(requestId, asFields(line.request));
    else if (line.type === "control_cancel_request" && this.#questions.delete(requestId)) {
      this.#link.emit({ kind: "question_withdrawn", id: requestId });
    }
  }

  answer(questionId: string, answer: Answer): void {
    const call = this.#questions.get(questionId);
    if (!call) return;
    this.#questions.delete(questionId);
    const remark = remarkWith(answer);
    if (remark) this.steer(randomUUID(), remark);
    this.#respond(questionId, { subtype: "success", response: permissionDecision(call, answer) });
  }

  steer(id: string, text: string): void {
    this.#link.send({ type: "user", uuid: id, message: { role: "user", content: text } });
  }

  interrupt(): void {
    const id = `${INTERRUPT}-${randomUUID()}`;
    this.#link.send({ type: "control_request", request_id: id, request: { subtype: "interrupt" } });
  }

  requestCost(): void {
    this.#meter.requestReading();
  }

  conclude(exit: HarnessExit): Ending {
    if (this.#result === null) return endedEarly(CLAUDE, exit);
    const ending = endingOf(this.#result);
    const diedWhileDelegating = exit.code !== 0 && (this.#sessionState ?? "idle") !== "idle";
    return ending.kind === "succeeded" && diedWhileDelegating ? endedEarly(CLAUDE, exit) : ending;
  }

  #readResponse(response: Fields): void {
    if (asText(response.request_id)?.startsWith(INTERRUPT)) this.#link.emit({ kind: "interrupted" });
    else this.#meter.readResponse(response);
  }

  #readSystem(line: Fields): void {
    if (line.subtype === "init") {
      this.#result = null;
      const id = asText(line.session_id);
      if (id !== null) this.#link.emit({ kind: "session", id, model: asText(line.model) });
      this.#link.emit({ kind: "activity", activity: "working" });
    } else if (line.subtype === "session_state_changed") {
      this.#sessionState = asText(line.state);
      if (line.state === "idle" && this.#result !== null) this.#emitIdle();
    } else if (line.subtype === "background_tasks_changed") {
      this.#backgroundCommands = asList(line.tasks).length;
    } else if (line.subtype === "api_retry") {
      const events = retryEvents({
        attempt: asNumber(line.attempt),
        status: asNumber(line.error_status),
        error: asText(line.error) ?? "unknown",
        delayMs: asNumber(line.retry_delay_ms),
      });
      for (const event of events) this.#link.emit(event);
    }
  }

  #readLimit(info: Fields): void {
    const resetsAt = asTime(info.resetsAt);
    // A subscriber's passing 429 counts as rejected too, but it names neither a window nor a time.
    const isUsedUp = info.status === "rejected" && (resetsAt !== null || asText(info.rateLimitType) !== null);
    this.#limit = isUsedUp ? { resetsAt } : null;
    this.#link.emit({ kind: "usage", windows: windowsOfEvent(info) });
  }

  #readContent(line: Fields): void {
    // Its account of the end of its turn would read as if someone had rejected the plan.
    if (this.#plan !== null) return;
    for (const event of contentEvents(line)) {
      if (event.kind === "text" && !event.delegated) this.#lastWords = event.text;
      this.#link.emit(event);
    }
    if (!line.error) this.#link.emit({ kind: "activity", activity: "working" });
  }

  #readResult(line: Fields): void {
    // A message that a hook or a command took must not hide how the work before it ended.
    const isTrue = !askedNoModel(line);
    if (isTrue) this.#lastTrueResult = line;
    this.#result = this.#lastTrueResult ?? line;
    const { kind } = endingOf(line);
    if (kind !== "conversation_gone") this.#meter.readResult(line);
    for (const denial of asList(line.permission_denials).map(asFields)) {
      this.#link.emit({
        kind: "denial",
        call: toolCall(denial.tool_use_id, denial.tool_name, denial.tool_input),
      });
    }
    const summary = asText(line.result);
    if (summary !== null && isTrue && kind === "succeeded")
      this.#link.emit({ kind: "summary", text: summary });
    if (line.terminal_reason === "hook_stopped") this.#link.emit({ kind: "warning", text: STOPPED_BY_HOOK });
    // A background subagent brings a second result, and only the session's state tells whether one is coming.
    if ((this.#sessionState ?? "idle") === "idle") this.#emitIdle();
  }

  #readRequest(id: string, request: Fields): void {
    if (request.subtype !== "can_use_tool") {
      // Left unanswered, it would wait for ever.
      this.#respond(id, { subtype: "error", error: "warden does not support this request" });
      return;
    }
    const call = toolCall(request.tool_use_id, request.tool_name, request.input);
    if (this.#isPlanning && call.tool === EXIT_PLAN_MODE) {
      // The work is done by another process, so that no answer in this one can let an edit through.
      this.#plan = asText(asFields(call.input).plan) ?? this.#lastWords;
      const response = { behavior: "deny", message: PLAN_PASSED_ON, interrupt: true };
      this.#respond(id, { subtype: "success", response });
      return;
    }
    this.#questions.set(id, call);
    this.#link.emit({ kind: "question", id, call });
  }

  /** A turn that warden ended at its plan is a success, with the plan as its last words. */
  #withPlan(result: Fields): Fields {
    const plan = this.#plan;
    if (plan === null) return result;
    this.#plan = null;
    const permission_denials = asList(result.permission_denials).filter(
      (denial) => asFields(denial).tool_name !== EXIT_PLAN_MODE,
    );
    return { ...result, subtype: "success", is_error: false, result: plan, permission_denials };
  }

  #emitIdle(): void {
    // After a failed turn, no one is waiting for them.
    const isAwaited = this.#result !== null && endingOf(this.#result).kind === "succeeded";
    const limit = this.#result?.api_error_status === 429 ? this.#limit : null;
    if (limit) this.#link.emit({ kind: "usage_limit", ...limit });
    this.#link.emit(endOfTurn(limit?.resetsAt ?? null, isAwaited ? this.#backgroundCommands : 0));
  }

  #respond(id: string, body: Fields): void {
    this.#link.send({ type: "control_response", response: { request_id: id, ...body } });
  }
}
