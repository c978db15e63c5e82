import { awakeMs } from "@warden/async";
import { formatDuration, messageOf } from "@warden/base";
import type { Follower, Interactive, Signal, TerminalAssignment, TerminalEvent } from "@warden/harnesses";
import type { AgentWork, InboxAnswer } from "@warden/run-folder";
import type { Attempt } from "../attempt.ts";
import { recordCost } from "../limits/cap.ts";
import { LIMIT_LIFTED } from "../limits/rate-limit.ts";
import type { Messages } from "../work/messages.ts";
import { narrate } from "../work/narrate.ts";
import { PromptWatch } from "../work/prompt-watch.ts";
import type { Questions } from "../work/questions.ts";
import { ActivityTracker } from "./activity.ts";
import type { Duties } from "./attend.ts";
import { Interruption } from "./interruption.ts";
import { PaneControl } from "./pane-control.ts";
import { ScreenLog } from "./screen-log.ts";
import { Signals } from "./signals.ts";
import type { Terminal } from "./terminal.ts";
import { HELD_PROMPT, Typist } from "./typist.ts";

interface SessionParts {
  attempt: Attempt;
  work: AgentWork;
  interactive: Interactive;
  assignment: TerminalAssignment;
  terminal: Terminal;
  messages: Messages;
  hasPrompt: boolean;
}

/** With no signal by then, there will be no transcript, and the screen's text stands in for it. */
const TRANSCRIPT_PATIENCE_MS = 5000;
const BLIND_SPENDING_MS = 60_000;

/** Acts on the signals of a harness in a terminal, and on what the operator sends it. */
export class InteractiveSession implements Duties {
  readonly #parts: SessionParts;
  readonly #signals: Signals;
  readonly #pane: PaneControl;
  readonly #log: ScreenLog;
  readonly #activity: ActivityTracker;
  readonly #questions: Questions;
  readonly #messages: Messages;
  readonly #prompt: PromptWatch;
  readonly #typist: Typist;
  readonly #follower: Follower;
  readonly #interruption: Interruption;
  /** When it started, or when it last showed a dialog. Null once it has given a signal. */
  #muteSince: number | null = awakeMs();
  #isPrompted: boolean;

  constructor(parts: SessionParts) {
    const { attempt, work, interactive, assignment, terminal, messages, hasPrompt } = parts;
    const { journal } = attempt;
    this.#parts = parts;
    this.#isPrompted = assignment.prompt !== "";
    this.#prompt = new PromptWatch(attempt, assignment);
    this.#signals = new Signals(assignment.scratchDir);
    this.#pane = new PaneControl(attempt, terminal, (screen) => interactive.input?.read(screen) ?? null);
    this.#log = new ScreenLog(terminal, journal);
    this.#activity = new ActivityTracker(attempt, work.stallMs, interactive.busySign);
    this.#activity.markRest(assignment.prompt === "");
    this.#messages = messages;
    this.#typist = new Typist(
      this.#pane,
      this.#messages,
      interactive.input,
      hasPrompt ? "" : assignment.prompt,
    );
    this.#questions = attempt.questions;
    this.#questions.serve(work.permissions, { reply: (id, answer) => this.#follower.answer?.(id, answer) });
    this.#follower = interactive.follow(assignment, {
      emit: (event) => this.#act(event),
      type: (text) => this.#typist.type(text),
      press: (key, isExpected) => this.#typist.press(key, isExpected),
      post: (name, content) => this.#signals.post(name, content),
    });
    messages.takeBack = this.#follower.takeBack?.bind(this.#follower) ?? null;
    // A dialog that only the terminal can answer is never answered by a message.
    const isAtWork = (): boolean =>
      this.#activity.isInTurn && !this.#prompt.isPending && !this.#pane.isAsking;
    this.#interruption = new Interruption(messages, isAtWork, () => this.#follower.interrupt());
  }

  answer(answer: InboxAnswer): void {
    this.#questions.answer(answer);
  }

  read(): void {
    for (const signal of this.#signals.take()) this.#readSignal(signal);
    this.#follower.tick?.(this.#pane.screen);
    this.#activity.show(this.#pane, this.#questions);
    this.#interruption.look();
    this.#messages.release();
    if (this.#muteSince !== null) this.#whileMute(awakeMs() - this.#muteSince);
  }

  async act(): Promise<void> {
    const isHookAsking = this.#parts.attempt.journal.status.question !== null && !this.#pane.isAsking;
    await this.#pane.keepUp(isHookAsking && this.#parts.interactive.hidesQuestions);
    const goesOn = this.#activity.isDueToGoOn && this.#parts.attempt.journal.status.question === null;
    await this.#typist.work(
      this.#muteSince === null,
      (id, text) => this.#steer(id, text),
      goesOn ? LIMIT_LIFTED : "",
    );
  }

  conclude(): void {
    if (this.#muteSince !== null) this.#log.copyAll();
    this.#activity.stall.stop();
    this.#interruption.end();
    this.#signals.close();
  }

  #steer(id: string, text: string): void {
    if (id === HELD_PROMPT) this.#act({ kind: "prompt", text });
    if (!this.#isPrompted && this.#muteSince !== null) this.#muteSince = awakeMs();
    this.#isPrompted = true;
    this.#activity.stopWaiting();
    this.#follower.steer(id, text);
  }

  #readSignal(signal: Signal): void {
    const { journal, supervisor } = this.#parts.attempt;
    this.#muteSince = null;
    this.#prompt.report(true);
    // The status line can come every other second.
    if (signal.kind !== "status") journal.harnessLine(JSON.stringify({ [signal.kind]: signal.payload }));
    // A hook that is kept waiting keeps the harness from buying another reply while it is being stopped.
    const reply = (output: unknown): boolean => !supervisor.isStopping && signal.reply(output);
    try {
      this.#follower.read({ ...signal, reply });
    } catch (error) {
      journal.event("error", { text: `a signal from the harness was not understood: ${messageOf(error)}` });
      reply(null);
    }
  }

  #whileMute(muteMs: number): void {
    const { attempt, assignment } = this.#parts;
    // Codex gives no signal before its first prompt. With its input box showing and nothing asked, it waits for its user.
    if (this.#isPrompted || this.#activity.showsTurn) this.#activity.doubtIdle();
    else if (this.#pane.inputBox) this.#activity.report("idle");
    // A dialog holds the prompt up. Once the input box shows, a harness with no hooks may have taken it unseen.
    if (this.#pane.isAsking || this.#pane.inputBox) this.#prompt.report(this.#pane.isAsking);
    if (this.#pane.isAsking || this.#pane.screen?.isAttached) this.#muteSince = awakeMs();
    else if (!this.#isPrompted && this.#pane.inputBox) return;
    else if (assignment.isCapped && this.#isPrompted && muteMs > BLIND_SPENDING_MS) {
      const detail = `no hook fired in ${formatDuration(BLIND_SPENDING_MS)}, so its cap cannot be enforced`;
      attempt.supervisor.stop({ reason: "harness_error", detail });
    } else if (muteMs > TRANSCRIPT_PATIENCE_MS) this.#log.copySome();
  }

  #act(event: TerminalEvent): void {
    const { attempt } = this.#parts;
    this.#activity.usage.follow(event);
    if (event.kind === "usage" || event.kind === "usage_limit" || event.kind === "conversation_cost") return;
    if (event.kind !== "cost") this.#activity.hear();
    this.#activity.stall.follow(event);
    // A new conversation has no task to go on with.
    if (event.kind === "session" && event.id !== attempt.journal.status.sessionId)
      this.#activity.stopWaiting();
    switch (event.kind) {
      case "activity":
        this.#activity.report(event.activity, "resetsAt" in event ? event.resetsAt : null);
        break;
      case "limited":
        this.#activity.report("rate_limited", event.resetsAt);
        break;
      case "idle":
        this.#activity.report("idle");
        this.#interruption.look();
        break;
      case "cost":
        attempt.spend.report(event.usd);
        recordCost(attempt);
        break;
      case "dialog":
        this.#pane.hasReportedDialog = event.isOpen;
        break;
      case "prompt":
        attempt.journal.event("prompt", { text: event.text });
        attempt.journal.say("message", event.text);
        break;
      case "question":
        this.#questions.ask(event.id, event.call);
        break;
      case "question_withdrawn":
        this.#questions.withdraw(event.id);
        break;
      case "denial":
        this.#questions.recordDenial(event.call);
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
        this.#prompt.block(event.text, this.#pane.screen?.isAttached);
        break;
      case "text":
      case "tool_call":
        // A command can put the model to work with no prompt.
        this.#prompt.accept();
        narrate(attempt.journal, event);
        break;
      default:
        narrate(attempt.journal, event);
    }
  }
}
