import type { HarnessEvent } from "@warden/harnesses";
import { formatDuration } from "@warden/protocol";
import type { Attempt } from "../attempt.ts";
import { setDeadline } from "../process/deadline.ts";

const START_PATIENCE_MS = 60_000;

/** Stops an agent that should be talking to its model, and has been silent for too long. */
export class StallWatch {
  readonly #attempt: Attempt;
  readonly #limitMs: number;
  readonly #runningTools = new Set<string>();
  #cancel = (): void => {};

  constructor(attempt: Attempt, limitMs: number) {
    this.#attempt = attempt;
    this.#limitMs = limitMs;
    this.#cancel = setDeadline(Math.max(limitMs, START_PATIENCE_MS), () => this.#expire());
  }

  /** At any sign of life. */
  restart(): void {
    this.#cancel();
    this.#cancel = setDeadline(this.#limitMs, () => this.#expire());
  }

  follow(event: HarnessEvent): void {
    if (event.kind === "tool_call") this.#runningTools.add(event.call.id);
    else if (event.kind === "tool_result") this.#runningTools.delete(event.id);
    else if (event.kind === "idle") this.#runningTools.clear();
  }

  stop(): void {
    this.#cancel();
  }

  #expire(): void {
    const { journal, supervisor } = this.#attempt;
    // Unknown: it has not said a word since it was started.
    const shouldSpeak = journal.status.activity === "working" || journal.status.activity === "unknown";
    if (!shouldSpeak || this.#runningTools.size > 0) return;
    const detail = `it was silent for ${formatDuration(this.#limitMs)} (stall_timeout) with no tool running`;
    supervisor.stop({ reason: "stalled", detail });
  }
}
