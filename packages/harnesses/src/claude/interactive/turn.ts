import { asFields, asNumber, asText, asTime, type Fields } from "../../common/fields.ts";
import { Typed } from "../../common/typed.ts";
import type { TerminalLink } from "../../interactive.ts";
import type { StatusMeter } from "./status-meter.ts";

/** Whether a turn is under way, and what goes into and comes out of it. News can come out of order, so each has a time. */
export class ClaudeTurn {
  readonly typed: Typed;
  readonly #link: TerminalLink;
  readonly #meter: StatusMeter;
  /** It says that it is idle for a moment before it submits the prompt that it was started with. */
  #awaitsFirstPrompt: boolean;
  #isUnderWay = false;
  #isRateLimited = false;
  #resetsAt: number | null = null;
  #changedAt = 0;
  #queued: string[] = [];
  #text = "";

  constructor(link: TerminalLink, meter: StatusMeter, hasPrompt: boolean) {
    this.typed = new Typed(link);
    this.#link = link;
    this.#meter = meter;
    this.#awaitsFirstPrompt = hasPrompt;
  }

  submit(prompt: string, at: number): void {
    const id = this.typed.claim(prompt);
    if (id === null) this.#link.emit({ kind: "prompt", text: prompt });
    else this.#link.emit({ kind: "receipt", id, stage: this.#isUnderWay ? "queued" : "delivered" });
    if (id !== null && this.#isUnderWay) this.#queued.push(id);
    this.#isUnderWay = true;
    this.work(at);
  }

  takeUpQueued(): void {
    for (const id of this.#queued.splice(0)) this.#link.emit({ kind: "receipt", id, stage: "delivered" });
  }

  display({ delta, final }: Fields, delegated: boolean): void {
    this.#text += asText(delta) ?? "";
    if (final === true) this.#flushText(delegated);
  }

  stop(hook: Fields, at: number): void {
    const text = asText(hook.last_assistant_message);
    this.#meter.expectReading(at);
    this.#isRateLimited = hook.error === "rate_limit";
    // A queued message starts the next turn.
    this.#isUnderWay = this.#queued.length > 0;
    this.takeUpQueued();
    if (text !== null) this.#link.emit({ kind: "error" in hook ? "error" : "summary", text });
    this.#showLimit();
  }

  /** Those of a subscription. The status line may tell of them only after the turn has failed. */
  noteLimits(windows: Fields): void {
    const full = Object.values(windows)
      .map(asFields)
      .filter((each) => (asNumber(each.used_percentage) ?? 0) >= 100);
    const resetsAt = Math.max(0, ...full.map((each) => asTime(each.resets_at) ?? 0)) || null;
    if (resetsAt === null || resetsAt === this.#resetsAt) return;
    this.#resetsAt = resetsAt;
    this.#showLimit();
  }

  work(at: number): void {
    this.#awaitsFirstPrompt = false;
    if (at < this.#changedAt) return;
    this.#changedAt = at;
    this.#isRateLimited = false;
    this.#link.emit({ kind: "activity", activity: "working" });
  }

  rest(at: number): void {
    if (at < this.#changedAt || this.#awaitsFirstPrompt) return;
    this.#changedAt = at;
    this.#isUnderWay = false;
    // After Esc, what was queued is back in the input box.
    this.#queued = [];
    this.#flushText(false);
    // Whoever sees `idle` and finishes the run must find the last reply paid for.
    this.#meter.whenCurrent(() => {
      if (this.#changedAt === at && !this.#isRateLimited)
        this.#link.emit({ kind: "idle", backgroundCommands: 0 });
    });
  }

  #showLimit(): void {
    if (this.#isRateLimited)
      this.#link.emit({ kind: "activity", activity: "rate_limited", resetsAt: this.#resetsAt });
  }

  #flushText(delegated: boolean): void {
    if (this.#text !== "") this.#link.emit({ kind: "text", text: this.#text, delegated });
    this.#text = "";
  }
}
