import { formatHostRule, type HostRule, parseJson } from "@warden/base";
import { readIfPresent, replaceFile } from "@warden/files";
import type { HostRefusal } from "@warden/gateway";
import { NETWORK_TOOL } from "@warden/protocol";
import type { Attempt } from "../attempt.ts";

interface Answers {
  allowed: HostRule[];
  denied: HostRule[];
}

interface OpenQuestion {
  isApproved: Promise<boolean>;
  /** How many connections wait for it. It is withdrawn when the last one gives up. */
  waiting: number;
  withdraw(): void;
}

/** Each refused host is recorded once. Past this many, work that tries one after another fills no log. */
const MAX_RECORDED = 200;

/** Records the hosts that the gateway refuses. Under `ask` it first asks a person, whose answer holds for the whole run. */
export class HostReview {
  readonly #attempt: Attempt;
  readonly #answers: Answers;
  readonly #open = new Map<string, OpenQuestion>();
  readonly #recorded = new Set<string>();
  #asked = 0;

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
    const saved = parseJson(readIfPresent(attempt.folder.run.hostAnswers) ?? "") as Answers | undefined;
    this.#answers = saved ?? { allowed: [], denied: [] };
  }

  /** In this attempt or an earlier one. */
  get approved(): HostRule[] {
    return this.#answers.allowed;
  }

  async decide(refusal: HostRefusal, gone: AbortSignal): Promise<boolean> {
    const { work } = this.#attempt.task;
    const name = formatHostRule(refusal.rule);
    const wasDenied = this.#answers.denied.some((rule) => formatHostRule(rule) === name);
    const asks = work.kind === "agent" && work.permissions === "ask" && !refusal.isQuiet && !wasDenied;
    const isApproved = asks && !gone.aborted && (await this.#await(name, refusal, gone));
    if (!isApproved) this.#record(refusal);
    return isApproved;
  }

  #await(name: string, refusal: HostRefusal, gone: AbortSignal): Promise<boolean> {
    const question = this.#open.get(name) ?? this.#ask(name, refusal);
    question.waiting++;
    gone.addEventListener("abort", () => --question.waiting === 0 && question.withdraw());
    return question.isApproved;
  }

  #ask(name: string, { target, rule }: HostRefusal): OpenQuestion {
    const { folder, questions } = this.#attempt;
    const gone = new AbortController();
    const id = `host-${folder.number}-${++this.#asked}`;
    const isForName = !target.includes(rule.host);
    const text = `connect to ${name}${isForName ? `, where ${target} leads` : ""}; the answer holds for the whole run`;
    const call = { id, tool: NETWORK_TOOL, input: { host: name }, text };
    const isApproved = questions.askPerson(call, gone.signal).then((answer) => {
      this.#open.delete(name);
      if (answer) this.#remember(answer.allow ? "allowed" : "denied", rule);
      return answer?.allow ?? false;
    });
    const question = { isApproved, waiting: 0, withdraw: () => gone.abort() };
    this.#open.set(name, question);
    return question;
  }

  #remember(list: keyof Answers, rule: HostRule): void {
    this.#answers[list].push(rule);
    try {
      replaceFile(this.#attempt.folder.run.hostAnswers, JSON.stringify(this.#answers));
    } catch {
      // On a full disk the answer still holds for this attempt, and the next one asks again.
    }
  }

  #record({ target, text, isQuiet }: HostRefusal): void {
    const { journal, questions } = this.#attempt;
    if (this.#recorded.has(target) || this.#recorded.size >= MAX_RECORDED) return;
    this.#recorded.add(target);
    const id = `host ${target}`;
    // A harness does without these, so they are no reason to doubt its work.
    if (isQuiet) journal.event("denial", { id, tool: NETWORK_TOOL, text });
    else questions.recordDenial({ id, tool: NETWORK_TOOL, input: null, text });
  }
}
