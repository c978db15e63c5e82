import { WardenError } from "@warden/base";
import { LIMITS } from "@warden/protocol";

/** The streams that each caller holds open. They are counted apart, so that one caller cannot shut out another. */
export class StreamCount {
  private readonly open = new Map<string, number>();

  /** It counts until `ended` aborts. */
  admit(actor: string, ended: AbortSignal): void {
    if (ended.aborted) return;
    if ((this.open.get(actor) ?? 0) >= LIMITS.streams) {
      throw new WardenError(
        "too_many",
        `${actor} has the limit of ${LIMITS.streams} streams open`,
        "close some; one `warden wait`, or one stream of /api/v1/events, can watch any number of runs",
      );
    }
    this.add(actor, 1);
    ended.addEventListener("abort", () => this.add(actor, -1));
  }

  private add(actor: string, change: number): void {
    const count = (this.open.get(actor) ?? 0) + change;
    if (count > 0) this.open.set(actor, count);
    else this.open.delete(actor);
  }
}
