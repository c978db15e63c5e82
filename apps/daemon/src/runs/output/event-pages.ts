import { isClosed, type ReplyOf, type RunEvent } from "@warden/protocol";
import type { RunRecord } from "../record.ts";

/** Checks the run's event file, and reads what follows the event numbered `after`. */
type Read = (run: RunRecord, after: number) => Promise<AsyncGenerator<RunEvent>>;

/** A read that has stopped at the end of a page. `next` is the first event of the page after it. */
interface PausedRead {
  source: AsyncGenerator<RunEvent>;
  next: RunEvent;
  timer: NodeJS.Timeout;
}

const PAUSE_MS = 5000;
const MAX_PAUSED = 16;

/**
 * Serves events a page at a time. To start a read costs a pass over the whole file, so one that has more to give waits a
 * moment for the request for its next page.
 */
export class EventPages {
  private readonly paused = new Map<string, PausedRead>();

  constructor(private readonly read: Read) {}

  async page(run: RunRecord, after: number, limit: number): Promise<ReplyOf<"events">> {
    const paused = this.take(keyOf(run, after));
    const events = paused ? [paused.next] : [];
    let source = paused?.source ?? (await this.read(run, after));
    // An open run may have had more events since the paused read began.
    let isCurrent = !paused || isClosed(run.state);
    for (;;) {
      const { done, value } = await source.next();
      if (done && isCurrent) return { events, next_after: after + events.length, more: false };
      if (done) [source, isCurrent] = [await this.read(run, after + events.length), true];
      else if (events.length < limit) events.push(value);
      else {
        this.pause(keyOf(run, after + limit), source, value);
        return { events, next_after: after + limit, more: true };
      }
    }
  }

  private pause(key: string, source: PausedRead["source"], next: RunEvent): void {
    this.drop(key);
    const [oldest] = this.paused.keys();
    if (oldest !== undefined && this.paused.size >= MAX_PAUSED) this.drop(oldest);
    this.paused.set(key, { source, next, timer: setTimeout(() => this.drop(key), PAUSE_MS).unref() });
  }

  private take(key: string): PausedRead | undefined {
    const paused = this.paused.get(key);
    clearTimeout(paused?.timer);
    this.paused.delete(key);
    return paused;
  }

  private drop(key: string): void {
    this.take(key)
      ?.source.return(undefined)
      .catch(() => {});
  }
}

/** A closed run gains events only with a change to its record. */
function keyOf({ id, state, internal }: RunRecord, after: number): string {
  return `${id} ${isClosed(state) ? internal.rev : "open"} ${after}`;
}
