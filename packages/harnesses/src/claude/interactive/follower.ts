import { randomUUID } from "node:crypto";
import { USER_QUESTION } from "@warden/protocol";
import { asFields, asNumber, asText, type Fields } from "../../common/fields.ts";
import { HookQuestions, permissionReply } from "../../common/hook-questions.ts";
import type { Answer } from "../../harness.ts";
import type { Follower, Signal, TerminalAssignment, TerminalLink } from "../../interactive.ts";
import { EXIT_PLAN_MODE, permissionDecision, remarkWith, toolCall } from "../tool-calls.ts";
import { StatusMeter } from "./status-meter.ts";
import { ClaudeTurn } from "./turn.ts";

const SIGNS_OF_A_REPLY = new Set<unknown>(["MessageDisplay", "PreToolUse", "Stop", "StopFailure"]);

/** One process of Claude Code in a terminal, known by its hooks, its status line and its session file. */
export class ClaudeFollower implements Follower {
  readonly #assignment: TerminalAssignment;
  readonly #link: TerminalLink;
  readonly #meter: StatusMeter;
  readonly #questions: HookQuestions;
  readonly #turn: ClaudeTurn;
  #hasSessionFile = false;
  #sessionWithoutModel: string | null = null;

  constructor(assignment: TerminalAssignment, link: TerminalLink) {
    this.#assignment = assignment;
    this.#link = link;
    this.#meter = new StatusMeter(link, assignment);
    this.#questions = new HookQuestions(link);
    this.#turn = new ClaudeTurn(link, this.#meter, assignment);
  }

  read(signal: Signal): void {
    const fields = asFields(signal.payload);
    if (signal.kind === "status") this.#readStatusLine(fields, signal);
    else if (signal.kind === "session") this.#readSessionFile(fields);
    else this.#readHook(fields, signal);
  }

  tick(): void {
    this.#meter.tick();
    this.#turn.submissions.look();
  }

  answer(questionId: string, answer: Answer): void {
    const question = this.#questions.take(questionId);
    if (!question) return;
    question.signal.reply(permissionReply(permissionDecision(question.call, answer)));
    const remark = remarkWith(answer);
    if (remark) this.steer(randomUUID(), remark);
  }

  steer(id: string, text: string): void {
    this.#turn.typed.type(id, text);
  }

  interrupt(): void {
    this.#link.press("Escape", () => true);
  }

  #readHook(hook: Fields, signal: Signal): void {
    const { emit } = this.#link;
    const delegated = asText(hook.agent_id) !== null;
    const call = toolCall(hook.tool_use_id, hook.tool_name, hook.tool_input);
    const release = (): void => void signal.reply(null);
    if (!delegated) this.#turn.submissions.follow(asText(hook.transcript_path));
    if (SIGNS_OF_A_REPLY.has(hook.hook_event_name) && !delegated) this.#turn.submissions.noteReply();
    switch (hook.hook_event_name) {
      case "SessionStart": {
        const id = asText(hook.session_id) ?? "";
        this.#meter.startSession(id, hook.source, signal.at);
        const model = asText(hook.model);
        this.#sessionWithoutModel = model === null ? id : null;
        emit({ kind: "session", id, model });
        break;
      }
      case "UserPromptSubmit":
        this.#turn.submit(hook, signal.at);
        this.#meter.whenCurrent(release);
        break;
      case "MessageDisplay":
        this.#turn.display(hook, delegated);
        break;
      case "PreToolUse":
        this.#meter.expectReading(signal.at);
        emit({ kind: "tool_call", call, delegated });
        break;
      case "PermissionRequest":
        if (this.#isLeftToTerminal(call.tool)) release();
        else this.#questions.ask(signal, call);
        break;
      case "PostToolUse":
      case "PostToolUseFailure":
        this.#questions.withdrawFor(call);
        emit({
          kind: "tool_result",
          id: call.id,
          output: outputOf(hook),
          isError: "error" in hook,
          delegated,
        });
        break;
      case "PostToolBatch":
        if (!delegated) this.#turn.submissions.takeUpQueued();
        // The next request follows this hook, which makes it the place to keep a cap.
        if (!this.#assignment.isCapped) release();
        else this.#meter.whenCurrent(release);
        break;
      case "Stop":
      case "StopFailure":
        this.#turn.stop(hook, signal.at);
        // The session file knows better: another Stop hook, or a subagent, may keep it going.
        if (!this.#hasSessionFile) this.#turn.rest(signal.at);
        break;
      default:
        release();
    }
  }

  #isLeftToTerminal(tool: string): boolean {
    const { permissions } = this.#assignment;
    // With every permission given, a question to the user is still the user's to answer.
    if (tool === USER_QUESTION) return permissions !== "ask";
    // Under `edits` only a person can have turned plan mode on, and the policy would never let it end.
    return tool === EXIT_PLAN_MODE && permissions === "edits";
  }

  #readStatusLine(status: Fields, signal: Signal): void {
    const [id, model] = [asText(status.session_id), asText(asFields(status.model).id)];
    // A resumed conversation's hook does not name its model.
    if (id !== null && id === this.#sessionWithoutModel && model !== null) {
      this.#sessionWithoutModel = null;
      this.#link.emit({ kind: "session", id, model });
    }
    this.#meter.read(status, signal);
    this.#turn.noteLimits(asFields(status.rate_limits));
  }

  #readSessionFile({ status, statusUpdatedAt }: Fields): void {
    const at = asNumber(statusUpdatedAt);
    if (at === null) return;
    this.#hasSessionFile = true;
    this.#link.emit({ kind: "dialog", isOpen: status === "waiting" });
    if (status === "waiting") return;
    // A hook outlives a Yes given in the terminal.
    this.#questions.withdraw(({ signal }) => signal.at < at);
    if (status === "busy") this.#turn.work(at);
    else this.#turn.rest(at);
  }
}

function outputOf({ error, tool_response: response }: Fields): string {
  const { stdout, stderr } = asFields(response);
  if (typeof stdout === "string") return [stdout, asText(stderr)].filter(Boolean).join("\n");
  return asText(error) ?? asText(response) ?? JSON.stringify(response ?? "");
}
