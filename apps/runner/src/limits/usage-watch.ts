import { abridge, plainLine } from "@warden/base";
import type { TerminalEvent, UsageWindow } from "@warden/harnesses";
import { MAX_WINDOWS, NO_USAGE, type Usage } from "@warden/run-folder";
import type { Journal } from "../record/journal.ts";

/** Each change to the status is a write to the store, so news that only confirms the last is told no more often. */
const REPEAT_MS = 10_000;

/** Keeps the status up to date on the agent's usage limit and its subscription's windows. */
export class UsageWatch {
  readonly #journal: Journal;
  /** A reply that was on its way when another run reached the limit does not show that the limit has lifted. */
  #askedAt = Date.now();

  constructor(journal: Journal) {
    this.#journal = journal;
  }

  follow(event: TerminalEvent): void {
    const now = Date.now();
    if (event.kind === "tool_result" || event.kind === "input_accepted") this.#askedAt = now;
    else if (event.kind === "text" || event.kind === "tool_call") this.#noteServed();
    else if (event.kind === "usage") this.#noteWindows(event.windows, now);
    else if (event.kind === "usage_limit" || event.kind === "limited") this.#noteLimit(event.resetsAt, now);
  }

  get #usage(): Usage {
    return this.#journal.status.usage ?? NO_USAGE;
  }

  #noteServed(): void {
    const { limit, servedAt } = this.#usage;
    if (limit) this.#update({ limit: null, servedAt: Date.now() });
    else if (this.#askedAt - servedAt > REPEAT_MS) this.#update({ servedAt: this.#askedAt });
  }

  #noteLimit(resetsAt: number | null, now: number): void {
    // A time that is past belongs to an earlier limit.
    if (resetsAt === null || resetsAt > now) this.#update({ limit: { at: now, resetsAt } });
  }

  #noteWindows(read: UsageWindow[], readAt: number): void {
    const windows = read.slice(0, MAX_WINDOWS).map(({ name, usedPercent, resetsAt }) => ({
      name: abridge(plainLine(this.#journal.redact(name)), 40),
      usedPercent: Math.round(usedPercent),
      resetsAt,
      readAt,
    }));
    const isKnown = ({ name, usedPercent, resetsAt }: UsageWindow): boolean =>
      this.#usage.windows.some(
        (known) => known.name === name && known.usedPercent === usedPercent && known.resetsAt === resetsAt,
      );
    // A terminal's status line repeats an old reading for as long as it is open, and that must not pass for a new one.
    const isFresh = this.#usage.windows.every((known) => this.#askedAt - known.readAt > REPEAT_MS);
    if (windows.length > 0 && (isFresh || !windows.every(isKnown))) this.#update({ windows });
  }

  #update(change: Partial<Usage>): void {
    this.#journal.update({ usage: { ...this.#usage, ...change } });
  }
}
