import { asText, type Fields } from "../../common/fields.ts";
import { resetTimeOf } from "../../common/reset-time.ts";
import { Typed } from "../../common/typed.ts";
import type { TerminalAssignment, TerminalLink } from "../../interactive.ts";
import { windowsOfStatusLine } from "../usage.ts";
import type { StatusMeter } from "./status-meter.ts";
import { Submissions } from "./submissions.ts";

/** Whether a turn is under way, and what goes into and comes out of it. News can come out of order, so each has a time. */
export class ClaudeTurn {
  readonly typed: Typed;
  readonly submissions: Submissions;
  readonly #link: TerminalLink;
  readonly #meter: StatusMeter;
  /** It says that it is idle for a moment before it submits the prompt that it was started with. */
  #awaitsFirstPrompt: boolean;
  #isUnderWay = false;
  /** When the last turn failed at a rate limit. Null if it did not, or if another has begun. */
  #limitedAt: number | null = null;
  #resetsAt: number | null = null;
  #changedAt = 0;
  #text = "";

  constructor(link: TerminalLink, meter: StatusMeter, { prompt, locate }: TerminalAssignment) {
    this.submissions = new Submissions(link, locate);
    this.typed = new Typed(link);
    this.#link = link;
    this.#meter = meter;
    this.#awaitsFirstPrompt = prompt !== "";
  }

  submit(hook: Fields, at: number): void {
    const prompt = asText(hook.prompt) ?? "";
    const id = this.typed.claim(prompt);
    if (id === null) this.#link.emit({ kind: "prompt", text: prompt });
    this.submissions.add({ id, at, isQueued: this.#isUnderWay }, prompt);
    this.#isUnderWay = true;
    this.work(at);
  }

  display({ delta, final }: Fields, delegated: boolean): void {
    this.#text += asText(delta) ?? "";
    if (final === true) this.#flushText(delegated);
  }

  stop(hook: Fields, at: number): void {
    const text = asText(hook.last_assistant_message);
    this.#meter.expectReading(at);
    this.#limitedAt = hook.error === "rate_limit" ? at : null;
    // A queued message starts the next turn.
    this.#isUnderWay = this.submissions.areQueued;
    this.submissions.takeUpQueued();
    if (text !== null) this.#link.emit({ kind: "error" in hook ? "error" : "summary", text });
    this.#showLimit();
  }

  /** Those of a subscription. The status line may tell of them only after the turn has failed. */
  noteLimits(limits: Fields): void {
    const windows = windowsOfStatusLine(limits);
    this.#link.emit({ kind: "usage", windows });
    const resetsAt = resetTimeOf(windows);
    if (resetsAt === null || resetsAt === this.#resetsAt) return;
    this.#resetsAt = resetsAt;
    this.#showLimit();
  }

  work(at: number): void {
    this.#awaitsFirstPrompt = false;
    if (at < this.#changedAt) return;
    this.#changedAt = at;
    // The session file is polled, so it can tell of a turn's start after a hook has told of that turn's failure.
    if (this.#limitedAt !== null && at <= this.#limitedAt) return;
    this.#limitedAt = null;
    this.#link.emit({ kind: "activity", activity: "working" });
  }

  rest(at: number): void {
    if (at < this.#changedAt || this.#awaitsFirstPrompt) return;
    this.#changedAt = at;
    this.#isUnderWay = false;
    this.submissions.rest();
    this.#flushText(false);
    // Whoever sees `idle` and finishes the run must find the last reply paid for.
    this.#meter.whenCurrent(() => {
      if (this.#changedAt === at && this.#limitedAt === null)
        this.#link.emit({ kind: "idle", backgroundCommands: 0 });
    });
  }

  #showLimit(): void {
    if (this.#limitedAt === null) return;
    const resetsAt = this.#resetsAt;
    if (resetsAt !== null) this.#link.emit({ kind: "usage_limit", resetsAt });
    this.#link.emit({ kind: "activity", activity: "rate_limited", resetsAt });
  }

  #flushText(delegated: boolean): void {
    if (this.#text !== "") this.#link.emit({ kind: "text", text: this.#text, delegated });
    this.#text = "";
  }
}
