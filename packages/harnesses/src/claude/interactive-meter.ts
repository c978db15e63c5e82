import { asFields, asNumber, asText, type Fields } from "../fields.ts";
import type { Signal, TerminalLink } from "../interactive/interactive.ts";
import { OWN_MODEL } from "./cost-meter.ts";

/** Above the status line's refresh interval. */
const READING_PATIENCE_MS = 3000;

/** Dollars come from the status line, which lags each reply. Whatever must not outrun them waits for a reading. */
export class StatusMeter {
  readonly #link: TerminalLink;
  /** The latest total of each conversation. Null until it is known what a resumed one had cost before. */
  readonly #totals = new Map<string, number | null>();
  #usd = 0;
  #isGuessed = false;
  #staleSince: number | null = null;
  #waiting: { since: number; go: () => void }[] = [];

  constructor(link: TerminalLink) {
    this.#link = link;
  }

  startSession(id: string, source: unknown, at: number): void {
    if (source === "compact") return;
    const isNew = source === "startup" || source === "clear";
    this.#totals.set(id, isNew ? 0 : null);
    if (!isNew) this.expectReading(at);
  }

  /** Something may have been spent that the latest reading lacks. */
  expectReading(at: number): void {
    this.#staleSince = at;
  }

  read(status: Fields, { at }: Signal): void {
    const id = asText(status.session_id) ?? "";
    const total = asNumber(asFields(status.cost).total_cost_usd);
    if (total === null) return;
    this.#usd += Math.max(0, total - (this.#totals.get(id) ?? total));
    this.#totals.set(id, total);
    // The status line has a guess for another maker's model, and no tokens to price it by.
    this.#isGuessed ||= !OWN_MODEL.test(asText(asFields(status.model).id) ?? "default");
    this.#link.emit({ kind: "cost", usd: this.#isGuessed ? null : this.#usd });
    if (at >= (this.#staleSince ?? 0)) this.#staleSince = null;
    this.tick();
  }

  whenCurrent(go: () => void): void {
    this.#waiting.push({ since: Date.now(), go });
    this.tick();
  }

  tick(): void {
    const overdue = Date.now() - READING_PATIENCE_MS;
    const due = this.#waiting.filter(({ since }) => this.#staleSince === null || since < overdue);
    this.#waiting = this.#waiting.filter((each) => !due.includes(each));
    for (const { go } of due) go();
  }
}
