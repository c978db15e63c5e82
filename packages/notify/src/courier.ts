import { countOf, formatDuration, messageOf } from "@warden/base";
import type { Notification } from "@warden/protocol";
import type { Refusal, Send } from "./targets.ts";

interface CourierParts {
  send: Send;
  /** The ledger's own list, the oldest first. */
  queue: Notification[];
  timeoutMs: number;
  onProgress(): void;
}

const MAX_QUEUED = 500;
const MAX_TRIES = 12;
const RETRY_MS = { first: 1000, longest: 300_000 };

/** Takes notifications to one target, in order and one at a time. */
export class Courier {
  private refusal: Refusal | null = null;
  private dropped = 0;
  private tries = 0;
  private sending: Promise<void> | null = null;
  private retry: NodeJS.Timeout | null = null;
  private current: AbortController | null = null;
  private isStopped = false;

  constructor(private readonly parts: CourierParts) {}

  get waiting(): number {
    return this.parts.queue.length;
  }

  /** Null once the target has taken all that waited. */
  get trouble(): string | null {
    const { refusal, dropped, waiting } = this;
    if (!refusal && dropped === 0) return null;
    const counts = [
      waiting > 0 && `${waiting} waiting`,
      dropped > 0 && `${countOf(dropped, "notification")} given up`,
    ];
    return `${refusal?.cause ?? "it has fallen behind"} (${counts.filter(Boolean).join(", ")})`;
  }

  add(notification: Notification): void {
    const { queue } = this.parts;
    if (queue.push(notification) <= MAX_QUEUED) return;
    // The first may be on its way, and an alarm matters more than one more run's end.
    const lesser = queue.findIndex(({ event }, index) => index > 0 && !event.startsWith("check_"));
    queue.splice(Math.max(1, lesser), 1);
    this.dropped++;
  }

  /** Resolves when all is sent, or a try has failed and the next is some time off. It never rejects. */
  flush(): Promise<void> {
    this.sending ??= Promise.resolve().then(() => this.sendAll());
    return this.sending;
  }

  stop(): void {
    this.isStopped = true;
    this.current?.abort();
  }

  private async sendAll(): Promise<void> {
    const { queue, onProgress } = this.parts;
    for (let [next] = queue; next && !this.retry && !this.isStopped; [next] = queue) {
      this.refusal = await this.sendOne(next);
      if (this.isStopped) break;
      if (this.refusal && !this.refusal.isFinal && ++this.tries < MAX_TRIES) {
        this.retryLater();
        break;
      }
      queue.shift();
      this.tries = 0;
      if (this.refusal) this.dropped++;
      else if (queue.length === 0) this.dropped = 0;
      onProgress();
    }
    this.sending = null;
  }

  private async sendOne(notification: Notification): Promise<Refusal | null> {
    const { send, timeoutMs } = this.parts;
    const current = new AbortController();
    this.current = current;
    const timer = setTimeout(() => current.abort(), timeoutMs);
    const refusal = await send(notification, current.signal).catch((error: unknown) => ({
      cause: messageOf(error),
      isFinal: false,
    }));
    clearTimeout(timer);
    // A slow target has most likely acted on it, and would do so again.
    const late = { cause: `no answer within ${formatDuration(timeoutMs)}`, isFinal: true };
    return refusal && current.signal.aborted ? late : refusal;
  }

  private retryLater(): void {
    const delayMs = Math.min(RETRY_MS.first * 2 ** (this.tries - 1), RETRY_MS.longest);
    this.retry = setTimeout(() => {
      this.retry = null;
      void this.flush();
    }, delayMs).unref();
  }
}
