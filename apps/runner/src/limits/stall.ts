import { setDeadline } from "@warden/async";
import { formatDuration } from "@warden/base";
import type { TerminalEvent } from "@warden/harnesses";
import type { Attempt } from "../attempt.ts";

const START_PATIENCE_MS = 60_000;

/** Stops an agent that should be talking to its model, and has been silent for too long. */
export class StallWatch {
  readonly #attempt: Attempt;
  readonly #limitMs: number;
  readonly #isDueToSpeak: () => boolean;
  readonly #runningTools = new Set<string>();
  #cancel = (): void => {};
  #isStopped = false;

  /** `isDueToSpeak` says whether it is, while its activity is `unknown`. */
  constructor(attempt: Attempt, limitMs: number, isDueToSpeak = (): boolean => true) {
    this.#isDueToSpeak = isDueToSpeak;
    this.#attempt = attempt;
    this.#limitMs = limitMs;
    this.#cancel = setDeadline(Math.max(limitMs, START_PATIENCE_MS), () => this.#expire());
  }

  /** At any sign of life. */
  restart(): void {
    this.#cancel();
    if (!this.#isStopped) this.#cancel = setDeadline(this.#limitMs, () => this.#expire());
  }

  follow(event: TerminalEvent): void {
    if (event.kind === "tool_call") this.#runningTools.add(event.call.id);
    else if (event.kind === "tool_result") this.#runningTools.delete(event.id);
    else if (event.kind === "idle" || event.kind === "limited") this.#runningTools.clear();
  }

  stop(): void {
    this.#isStopped = true;
    this.#cancel();
  }

  #expire(): void {
    const { journal, supervisor } = this.#attempt;
    const { activity } = journal.status;
    const shouldSpeak = activity === "working" || (activity === "unknown" && this.#isDueToSpeak());
    const detail = `it was silent for ${formatDuration(this.#limitMs)} (stall_timeout) with no tool running`;
    if (shouldSpeak && this.#runningTools.size === 0) supervisor.stop({ reason: "stalled", detail });
    else this.restart();
  }
}
