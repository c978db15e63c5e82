import { asFields, asNumber, asText, type Fields } from "../../common/fields.ts";
import { Tally } from "../../common/tally.ts";
import type { Signal, TerminalAssignment, TerminalLink } from "../../interactive.ts";
import { priceIn } from "../../prices.ts";
import { OWN_MODEL } from "../cost-meter.ts";
import { Transcripts } from "./transcripts.ts";

/** Above the status line's refresh interval. */
const READING_PATIENCE_MS = 3000;

/** Dollars come from the status line, which lags each reply. Whatever must not outrun them waits for a reading. */
export class StatusMeter {
  readonly #tally: Tally;
  readonly #assignment: TerminalAssignment;
  readonly #transcripts: Transcripts;
  /** The latest total of each conversation. Null until it is known what a resumed one had cost before. */
  readonly #totals = new Map<string, number | null>();
  #staleSince: number | null = null;
  #unreadableSince: number | null = null;
  #waiting: { since: number; go: () => void }[] = [];

  constructor(link: TerminalLink, assignment: TerminalAssignment) {
    this.#tally = new Tally(link);
    this.#assignment = assignment;
    this.#transcripts = new Transcripts(assignment.prices, assignment.locate);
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
    const own = Math.max(0, total - (this.#totals.get(id) ?? total));
    this.#totals.set(id, total);
    this.#tally.add(this.#repriced(own, status));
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

  /** The status line has no tokens to price, and only a guess for another maker's model. */
  #repriced(own: number, status: Fields): number | null {
    const model = asText(asFields(status.model).id) ?? "default";
    const transcript = asText(status.transcript_path);
    // Read under any model, so that a later change of model does not count these replies again.
    const hasPrices = Object.keys(this.#assignment.prices).length > 0;
    const configured = hasPrices && transcript !== null ? this.#transcripts.readOn(transcript) : null;
    if (!priceIn(this.#assignment.prices, model)) return OWN_MODEL.test(model) ? own : null;
    // With replies and no transcript of them, a cost of 0 would let it spend without end.
    const hasReplied = Boolean(asFields(status.context_window).current_usage);
    const isUnreadable = hasReplied && (transcript === null || this.#assignment.locate(transcript) === null);
    this.#unreadableSince = isUnreadable ? (this.#unreadableSince ?? Date.now()) : null;
    return Date.now() - (this.#unreadableSince ?? Date.now()) > READING_PATIENCE_MS ? null : configured;
  }
}
