import { asFields, asNumber, asText, type Fields } from "../fields.ts";
import type { Link } from "../harness.ts";

const BASELINE = "warden-baseline";
const READING = "warden-usage";

/** Dollars come from `get_usage` and `result`. The usage in `assistant` lines is repeated and incomplete. */
export class CostMeter {
  readonly #link: Link;
  #baseline = 0;
  #highest = 0;
  #readings = 0;
  #isGuessed = false;

  constructor(link: Link) {
    this.#link = link;
  }

  /** A resumed conversation's total starts at what it had cost, or at less if it was killed. */
  requestBaseline(): void {
    this.#request(BASELINE);
  }

  requestReading(): void {
    this.#request(`${READING}-${++this.#readings}`);
  }

  readResponse(response: Fields): void {
    const session = asFields(asFields(response.response).session);
    const total = asNumber(session.total_cost_usd);
    if (total === null) return;
    if (response.request_id === BASELINE) this.#baseline = total;
    // A reading can come before the first reply is counted, and its zero would be untrue.
    else if (total > this.#baseline && asText(response.request_id)?.startsWith(READING)) {
      this.#report(total, session.model_usage);
    }
  }

  readResult(result: Fields): void {
    const total = asNumber(result.total_cost_usd);
    if (total !== null) this.#report(total, result.modelUsage);
  }

  #request(id: string): void {
    this.#link.send({ type: "control_request", request_id: id, request: { subtype: "get_usage" } });
  }

  #report(total: number, byModel: unknown): void {
    this.#isGuessed ||= Object.values(asFields(byModel)).some(
      (usage) => asFields(usage).costBasis === "unknown",
    );
    this.#highest = Math.max(this.#highest, total - this.#baseline);
    this.#link.emit({ kind: "cost", usd: this.#isGuessed ? null : this.#highest });
  }
}
