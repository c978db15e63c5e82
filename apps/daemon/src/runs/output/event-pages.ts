import { isClosed } from "@warden/protocol";
import type { RunRecord } from "../record.ts";

/** Checks the run's event file, and reads what follows the event numbered `after`, as batches of JSON. */
type Read = (run: RunRecord, after: number) => Promise<AsyncGenerator<string[]>>;

/** A read that has stopped at the end of a page. `rest` is what it had read beyond that. */
interface PausedRead {
  source: AsyncGenerator<string[]>;
  rest: string[];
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

  /** Gives the reply as JSON, which is put together from the events' own, so that none has to be parsed. */
  async page(run: RunRecord, after: number, limit: number): Promise<string> {
    const paused = this.take(keyOf(run, after));
    let events = paused?.rest ?? [];
    let source = paused?.source ?? (await this.read(run, after));
    // An open run may have had more events since the paused read began.
    let isCurrent = !paused || isClosed(run.state);
    while (events.length <= limit) {
      const { done, value } = await source.next();
      if (done && isCurrent) return replyOf(events, after, false);
      if (done) [source, isCurrent] = [await this.read(run, after + events.length), true];
      else events = events.concat(value);
    }
    this.pause(keyOf(run, after + limit), source, events.slice(limit));
    return replyOf(events.slice(0, limit), after, true);
  }

  private pause(key: string, source: PausedRead["source"], rest: string[]): void {
    this.drop(key);
    const [oldest] = this.paused.keys();
    if (oldest !== undefined && this.paused.size >= MAX_PAUSED) this.drop(oldest);
    this.paused.set(key, { source, rest, timer: setTimeout(() => this.drop(key), PAUSE_MS).unref() });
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

function replyOf(events: string[], after: number, more: boolean): string {
  return `{"events":[${events.join()}],"next_after":${after + events.length},"more":${more}}`;
}

/** A closed run gains events only with a change to its record. */
function keyOf({ id, state, internal }: RunRecord, after: number): string {
  return `${id} ${isClosed(state) ? internal.rev : "open"} ${after}`;
}
