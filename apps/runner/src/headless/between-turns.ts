import { setAlarm, setDeadline } from "@warden/async";
import { countOf, formatDuration } from "@warden/base";
import type { Attempt } from "../attempt.ts";
import { announceReset } from "../limits/rate-limit.ts";

const EXIT_PATIENCE_MS = 10_000;
/** Long enough for a test suite that the agent waits on. A server that it forgot would never end. */
const BACKGROUND_PATIENCE_MS = 600_000;

/** What is to happen after a turn, unless the harness takes another first. */
export class BetweenTurns {
  readonly #attempt: Attempt;
  #cancel = (): void => {};

  constructor(attempt: Attempt) {
    this.#attempt = attempt;
  }

  awaitExit(backgroundCommands: number, giveUp: () => void): void {
    const { journal } = this.#attempt;
    const patienceMs = backgroundCommands > 0 ? BACKGROUND_PATIENCE_MS : EXIT_PATIENCE_MS;
    if (backgroundCommands > 0) {
      const commands = countOf(backgroundCommands, "background command");
      journal.say("note", `waiting up to ${formatDuration(patienceMs)} for ${commands}`);
    }
    this.#after(patienceMs, giveUp);
  }

  awaitReset(resetsAt: number, goOn: () => void): void {
    this.#cancel();
    this.#cancel = setAlarm(announceReset(this.#attempt.journal, resetsAt), goOn);
  }

  end(): void {
    this.#cancel();
  }

  #after(delayMs: number, act: () => void): void {
    this.#cancel();
    this.#cancel = setDeadline(delayMs, act);
  }
}
