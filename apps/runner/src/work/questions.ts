import { abridge, visibleText } from "@warden/base";
import { type Answer, covers, narrowRule, type ToolCall } from "@warden/harnesses";
import {
  type Activity,
  NETWORK_TOOL,
  type PermissionMode,
  PLAN_QUESTION,
  type Question,
} from "@warden/protocol";
import type { AttemptFolder, InboxAnswer } from "@warden/run-folder";
import type { Journal } from "../record/journal.ts";
import { watchInbox } from "./inbox.ts";
import { isTooLongToAsk, phraseQuestion } from "./phrase-question.ts";
import { describeUserQuestion, replyTo, withEarlierReplies } from "./user-questions.ts";

const UNATTENDED = "No one is there to approve this. Do what you can without it, and say what is left.";
const NOT_YET = "Nothing may be changed until the user has approved your plan. Put this in the plan.";
const TOO_LONG = "This call is too long for anyone to read and approve. Do it in smaller steps.";
const MAX_RULE = 300;
const ALLOWED: Answer = { allow: true, message: null };
const MAX_DENIAL = 500;
const MAX_LISTED_DENIALS = 100;

/** The harness's process that is being served. */
interface Asker {
  reply(id: string, answer: Answer): void;
  /** One of warden's own questions has closed. */
  afterOwnQuestion?(): void;
}

/** The permission policy, and the prompts that wait for a person. They are put one at a time, oldest first. */
export class Questions {
  /** While this is set, every permission prompt is denied, whatever the mode. */
  isPlanning = false;
  readonly #journal: Journal;
  readonly #folder: AttemptFolder;
  /** Those that warden itself has put, with what awaits each. */
  readonly #own = new Map<string, (answer: Answer | null) => void>();
  readonly #waiting = new Map<string, ToolCall>();
  /** Those given so far, for a call that has several questions for the user. */
  readonly #replies = new Map<string, string[]>();
  readonly #deniedCalls = new Set<string>();
  /** Those that were given with an approval, in any attempt of the run. */
  readonly #rules: Set<string>;
  #mode: PermissionMode = "ask";
  #asker: Asker | null = null;
  #openId: string | null = null;
  #activity: Activity = "working";

  constructor(journal: Journal, folder: AttemptFolder, rules: string[] = []) {
    this.#rules = new Set(rules);
    this.#journal = journal;
    this.#folder = folder;
  }

  /** What an earlier process of the harness was asking has gone with it. */
  serve(mode: PermissionMode, asker: Asker): void {
    for (const id of this.#waiting.keys()) if (!this.#own.has(id)) this.#forget(id);
    if (this.#own.size === 0) this.#openId = null;
    this.#mode = mode;
    this.#asker = asker;
    this.#activity = "working";
  }

  /** A question of warden's own, which only a person can answer. It gives null if `gone` aborts first. */
  async askPerson(call: ToolCall, gone: AbortSignal): Promise<Answer | null> {
    if (gone.aborted) return null;
    if (this.#passesByRule(call)) return ALLOWED;
    const answered = new Promise<Answer | null>((resolve) => this.#own.set(call.id, resolve));
    const withdraw = (): void => this.withdraw(call.id);
    this.#waiting.set(call.id, call);
    this.#show();
    gone.addEventListener("abort", withdraw);
    const stopWatching = watchInbox(this.#folder, (line) => line.kind === "answer" && this.answer(line));
    const answer = await answered;
    stopWatching();
    gone.removeEventListener("abort", withdraw);
    this.#own.delete(call.id);
    this.#asker?.afterOwnQuestion?.();
    return answer;
  }

  get isHarnessAsking(): boolean {
    return [...this.#waiting.keys()].some((id) => !this.#own.has(id));
  }

  /** What the harness is doing, which shows only while no question is open. */
  setActivity(activity: Activity): void {
    this.#activity = activity;
    this.#show();
  }

  ask(id: string, call: ToolCall): void {
    if (this.isPlanning && !call.questions)
      this.#decide(id, call, { allow: false, message: NOT_YET, isAutomatic: true });
    // No policy can reply in the user's place.
    else if (this.#mode === "all" && !call.questions) this.#decide(id, call, ALLOWED);
    else if (this.#mode !== "ask")
      this.#decide(id, call, { allow: false, message: UNATTENDED, isAutomatic: true });
    else if (isTooLongToAsk(call))
      this.#decide(id, call, { allow: false, message: TOO_LONG, isAutomatic: true });
    else if (this.#passesByRule(call)) this.#decide(id, call, ALLOWED);
    else this.#waiting.set(id, call);
    this.#show();
  }

  answer(answer: InboxAnswer): void {
    this.#answerOpen(answer);
    if (answer.rule !== undefined && !this.#rules.has(answer.rule)) this.#addRule(answer.rule);
    if (this.#openId !== null) this.#show();
  }

  #addRule(rule: string): void {
    this.#rules.add(rule);
    this.#journal.say("note", `allowed for the rest of the run: ${rule}`);
    for (const [id, call] of this.#waiting) {
      if (!this.#passesByRule(call)) continue;
      if (id === this.#openId) this.#journal.event("question_withdrawn", { question_id: id });
      this.#forget(id);
      this.#decide(id, call, ALLOWED);
    }
  }

  /** What passes is noted in the transcript, since no question will show it. */
  #passesByRule(call: ToolCall): boolean {
    const rule = [...this.#rules].find((each) => covers(each, call));
    if (rule !== undefined) this.#journal.say("note", `allowed by ${rule}`);
    return rule !== undefined;
  }

  #answerOpen({ questionId, allow, message: said, actor, rule }: InboxAnswer): void {
    const [id, call] = [...this.#waiting][0] ?? [];
    if (id === undefined || !call || questionId !== this.#openId) return;
    const earlier = this.#replies.get(id) ?? [];
    const asked = allow ? call.questions?.[earlier.length] : undefined;
    const reply = asked ? replyTo(asked, said) : null;
    const message = reply ?? said;
    this.#journal.event("answer", { question_id: questionId, allow, actor, message, rule });
    this.#journal.say("note", `${actor} ${allow ? "approved" : "denied"} it${message ? `: ${message}` : ""}`);
    const replies = reply === null ? undefined : [...earlier, reply];
    if (replies && replies.length !== call.questions?.length) {
      this.#replies.set(id, replies);
    } else {
      this.#forget(id);
      const words = allow ? said : withEarlierReplies(call, earlier, said);
      this.#decide(id, call, replies ? { allow, message: null, replies } : { allow, message: words });
    }
  }

  withdraw(id: string): void {
    if (this.#shownId(id) === this.#openId) {
      this.#journal.event("question_withdrawn", { question_id: this.#openId });
      this.#journal.say("note", "the question was withdrawn");
    }
    this.#forget(id);
    this.#own.get(id)?.(null);
    this.#show();
  }

  /** A harness lists its denials again at the end, along with those that its own rules made. */
  recordDenial(call: ToolCall): void {
    if (call.id !== "" && this.#deniedCalls.has(call.id)) return;
    this.#deniedCalls.add(call.id);
    const text = abridge(visibleText(this.#journal.redact(call.text)), MAX_DENIAL);
    const denial = this.#journal.safe({ tool: call.tool, text });
    this.#journal.event("denial", { id: call.id, ...denial });
    this.#journal.say("note", `not allowed: ${denial.tool}: ${text}`);
    const { denials } = this.#journal.status;
    if (denials.length < MAX_LISTED_DENIALS) this.#journal.update({ denials: [...denials, denial] });
  }

  #decide(id: string, call: ToolCall, answer: Answer): void {
    const own = this.#own.get(id);
    if (!answer.allow && call.tool !== NETWORK_TOOL && call.tool !== PLAN_QUESTION) this.recordDenial(call);
    if (own) own(answer);
    else this.#asker?.reply(id, answer);
  }

  #show(): void {
    const [oldest] = this.#waiting;
    if (!oldest) {
      this.#openId = null;
      this.#journal.update({ activity: this.#activity, question: null });
    } else if (this.#shownId(oldest[0]) !== this.#openId) {
      this.#openId = this.#shownId(oldest[0]);
      const { question, wholeQuestion } = this.#phrase(...oldest);
      this.#journal.event("question", question);
      this.#journal.say("question", question.text);
      this.#journal.update({ activity: "needs_input", question, wholeQuestion });
    }
  }

  #forget(id: string): void {
    this.#waiting.delete(id);
    this.#replies.delete(id);
  }

  /** Each of a call's questions has an id of its own, so that an answer to one cannot fit the next. */
  #shownId(id: string): string {
    const answered = this.#replies.get(id)?.length ?? 0;
    return answered === 0 ? id : `${id}.${answered + 1}`;
  }

  #phrase(id: string, call: ToolCall): ReturnType<typeof phraseQuestion> {
    const text = describeUserQuestion(call, this.#replies.get(id)?.length ?? 0) ?? call.text;
    const phrased = phraseQuestion(this.#journal, { ...call, id: this.#shownId(id), text });
    const isPlan = call.tool === PLAN_QUESTION && this.#own.has(id);
    if (isPlan) return { question: phrased.wholeQuestion ?? phrased.question };
    return { ...phrased, question: { ...phrased.question, rule: this.#offeredRule(call) } };
  }

  /** A rule is offered only if it can be shown whole, and as it is. */
  #offeredRule(call: ToolCall): Question["rule"] {
    const rule = narrowRule(call);
    if (!rule) return rule;
    const isShowable =
      rule.length <= MAX_RULE && !rule.includes("\n") && visibleText(this.#journal.redact(rule)) === rule;
    return isShowable ? rule : null;
  }
}
