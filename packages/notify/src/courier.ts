import { countOf } from "@warden/base";
import type { Notification } from "@warden/protocol";
import { type Answer, type Send, sendOnce } from "./send.ts";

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
  private refusal: Answer | null = null;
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
    return `${refusal?.text ?? "it has fallen behind"} (${counts.filter(Boolean).join(", ")})`;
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
    const { queue, onProgress, send, timeoutMs } = this.parts;
    for (let [next] = queue; next && !this.retry && !this.isStopped; [next] = queue) {
      this.current = new AbortController();
      const answer = await sendOnce(send, next, timeoutMs, this.current);
      this.refusal = answer.outcome === "taken" ? null : answer;
      if (this.isStopped) break;
      if (answer.outcome === "failed" && ++this.tries < MAX_TRIES) {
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

  private retryLater(): void {
    const delayMs = Math.min(RETRY_MS.first * 2 ** (this.tries - 1), RETRY_MS.longest);
    this.retry = setTimeout(() => {
      this.retry = null;
      void this.flush();
    }, delayMs).unref();
  }
}
