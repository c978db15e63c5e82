import { randomUUID } from "node:crypto";
import { asFields, asList, asText, asTexts, type Fields } from "../../common/fields.ts";
import { resetTimeOf } from "../../common/reset-time.ts";
import { Typed } from "../../common/typed.ts";
import type { Answer, ToolCall } from "../../harness.ts";
import type { Follower, Screen, Signal, TerminalAssignment, TerminalLink } from "../../interactive.ts";
import { statusOf } from "../ending.ts";
import { withoutShell } from "../items.ts";
import { Meter } from "../meter.ts";
import { camelCase, camelCased } from "../spelling.ts";
import { windowsOf } from "../usage.ts";
import { CodexQuestions } from "./questions.ts";
import { Subagents } from "./subagents.ts";
import { Submissions } from "./submissions.ts";

/** One process of Codex in a terminal, known by its hooks and the lines of its rollout files. */
export class CodexFollower implements Follower {
  readonly #link: TerminalLink;
  readonly #meter: Meter;
  readonly #typed: Typed;
  readonly #questions: CodexQuestions;
  readonly #submissions: Submissions;
  readonly #subagents = new Subagents();
  /** Typed during a turn, and not yet seen in its queue. */
  readonly #unseen = new Map<string, string>();
  #session: unknown = null;
  #turn: unknown = null;
  #endedTurn: unknown = null;
  #interruptedTurn: unknown = null;
  #resetsAt: number | null = null;
  #isLimited = false;

  constructor({ prices, allow }: TerminalAssignment, link: TerminalLink) {
    this.#link = link;
    this.#meter = new Meter(link, prices);
    this.#typed = new Typed(link);
    this.#submissions = new Submissions(link);
    this.#questions = new CodexQuestions(link, allow);
  }

  read(signal: Signal): void {
    const line = asFields(signal.payload);
    if (signal.kind === "hook") this.#readHook(line, signal);
    else this.#readRollout(line.type, asFields(camelCased(line.payload)));
  }

  tick(screen: Screen | null): void {
    if (!screen) return;
    this.#questions.tick(screen);
    this.#submissions.tick(screen);
    // The hook fires only when the message is taken up, which waits for the running tool.
    for (const [id, start] of this.#unseen) {
      const isListed = screen.lines.some((line) => line.includes("↳") && line.includes(start));
      if (isListed && this.#unseen.delete(id)) this.#link.emit({ kind: "receipt", id, stage: "queued" });
    }
  }

  answer(questionId: string, answer: Answer): void {
    const isAnswered = this.#questions.answer(questionId, answer);
    // An approval has no room for words, so they go as a message.
    if (isAnswered && answer.allow && answer.message) this.steer(randomUUID(), answer.message);
  }

  steer(id: string, text: string): void {
    if (this.#turn !== null) this.#unseen.set(id, /\S{1,20}/.exec(text)?.[0] ?? "");
    this.#typed.type(id, text);
  }

  interrupt(): void {
    this.#interruptedTurn = this.#turn;
    this.#link.press("Escape", () => true);
  }

  #readHook(hook: Fields, signal: Signal): void {
    const { emit } = this.#link;
    const event = hook.hook_event_name;
    const delegated = asText(hook.agent_id) !== null;
    const call = callOf(hook);
    if (event === "SessionStart" && !delegated) {
      this.#session = hook.session_id;
      emit({ kind: "session", id: asText(hook.session_id) ?? "", model: asText(hook.model) });
      this.#meter.open(asText(hook.model));
    } else if (event === "UserPromptSubmit" && !delegated) {
      const text = asText(hook.prompt) ?? "";
      const id = this.#typed.claim(text);
      this.#unseen.delete(id ?? "");
      if (id === null) emit({ kind: "prompt", text });
      this.#submissions.add({ id, text, turn: hook.turn_id });
      this.#startTurn(hook.turn_id);
    } else if (event === "SubagentStart" || event === "UserPromptSubmit") {
      this.#subagents.start(hook.agent_id, hook.turn_id);
      if (this.#turn === null) this.#showBetweenTurns();
    } else if (event === "PreToolUse") {
      emit({ kind: "tool_call", call, delegated });
    } else if (event === "PermissionRequest") {
      this.#questions.ask(signal, call);
    } else if (event === "PostToolUse") {
      const output =
        typeof hook.tool_response === "string" ? hook.tool_response : JSON.stringify(hook.tool_response);
      emit({ kind: "tool_result", id: call.id, output: output ?? "", isError: false, delegated });
      // Replied to in its turn, so that no request follows a reply that has not been counted.
      signal.reply(null);
    }
  }

  #readRollout(type: unknown, entry: Fields): void {
    const item = asFields(entry.item);
    if (type === "token_usage_record") {
      this.#meter.countReply(
        entry.threadId,
        asText(entry.model),
        asFields(entry.usage),
        asText(entry.responseId),
      );
    } else if (entry.type === "thread_settings_applied") {
      const tier = asText(asFields(entry.threadSettings).serviceTier);
      this.#meter.noteTier(entry.threadId, tier, entry.threadId === this.#session);
    } else if (entry.type === "token_count") {
      const windows = windowsOf(asFields(entry.rateLimits));
      this.#resetsAt = resetTimeOf(windows);
      this.#link.emit({ kind: "usage", windows });
    } else if (entry.type === "item_completed" && item.type === "AgentMessage") {
      this.#link.emit({ kind: "text", text: textOf(item), delegated: entry.threadId !== this.#session });
    } else if (entry.type === "item_completed" && item.type === "UserMessage") {
      if (entry.threadId === this.#session) this.#submissions.accept(textOf(item));
    } else if (
      entry.type === "item_completed" &&
      item.tool === "spawn_agent" &&
      item.status === "completed"
    ) {
      for (const thread of asList(item.receiverThreadIds)) this.#subagents.spawn(thread);
    } else if (entry.type === "task_started" && entry.rootTurnId === entry.turnId) {
      this.#startTurn(entry.turnId);
    } else if (entry.type === "task_complete" || entry.type === "turn_aborted") {
      this.#submissions.endTurn(entry.turnId, entry.type === "task_complete" && !entry.error);
      if (entry.turnId === this.#turn) this.#endTurn(entry);
      else this.#endDelegatedTurn(entry.turnId);
    }
  }

  #startTurn(id: unknown): void {
    if (id === this.#endedTurn) return;
    this.#turn = id;
    this.#link.emit({ kind: "activity", activity: "working" });
  }

  #endTurn({ error, lastAgentMessage }: Fields): void {
    const { emit } = this.#link;
    const failure = asFields(error);
    const [said, summary] = [asText(failure.message), asText(lastAgentMessage)];
    [this.#endedTurn, this.#turn] = [this.#turn, null];
    // Esc only stops the wait for a command, and leaves it running.
    if (this.#endedTurn === this.#interruptedTurn) this.#link.type("/stop");
    if (said !== null) emit({ kind: "error", text: said });
    if (summary !== null) emit({ kind: "summary", text: summary });
    const info = failure.codexErrorInfo;
    const codexErrorInfo = typeof info === "string" ? camelCase(info) : info;
    this.#isLimited = statusOf({ codexErrorInfo }) === 429;
    if (codexErrorInfo === "usageLimitExceeded") emit({ kind: "usage_limit", resetsAt: this.#resetsAt });
    this.#showBetweenTurns();
  }

  #endDelegatedTurn(id: unknown): void {
    const wasAtWork = this.#subagents.isAt(id);
    this.#subagents.end(id);
    if (wasAtWork && this.#turn === null) this.#showBetweenTurns();
  }

  /** A subagent works on, and may ask, after the turn that spawned it has ended. */
  #showBetweenTurns(): void {
    const { emit } = this.#link;
    this.#questions.withdrawUnless((turn) => this.#subagents.isAt(turn));
    if (this.#subagents.areWorking) emit({ kind: "activity", activity: "working" });
    else if (this.#isLimited) emit({ kind: "activity", activity: "rate_limited", resetsAt: this.#resetsAt });
    else emit({ kind: "idle", backgroundCommands: 0 });
  }
}

function textOf({ content }: Fields): string {
  return asTexts(asList(content).map((part) => asFields(part).text)).join("\n");
}

function callOf({ tool_use_id: id, tool_name: name, tool_input: input = null }: Fields): ToolCall {
  const text = asText(asFields(input).command) ?? JSON.stringify(input);
  return {
    id: asText(id) ?? "",
    tool: asText(name) ?? "unknown",
    input,
    text,
    ...(name === "Bash" && { command: withoutShell(text) }),
  };
}
