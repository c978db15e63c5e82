import { type Assignment, promptBlocked } from "@warden/harnesses";
import type { Attempt } from "../attempt.ts";
import { narrate } from "./narrate.ts";
import { warn } from "./warn.ts";

/** Knows whether the run's prompt has reached the model, and fails the run if something takes it first. */
export class PromptWatch {
  readonly #attempt: Attempt;
  readonly #isReminder: boolean;
  #isPending: boolean;

  constructor(attempt: Attempt, { prompt, isReminder }: Assignment) {
    this.#attempt = attempt;
    this.#isPending = prompt !== "";
    this.#isReminder = isReminder;
  }

  get isPending(): boolean {
    return this.#isPending;
  }

  /** A harness that gives no signal may have its prompt or not, so the status then says nothing. */
  report(canTell: boolean): void {
    const { journal } = this.#attempt;
    const isPromptPending = canTell ? this.#isPending && !this.#isReminder : undefined;
    if (isPromptPending !== journal.status.isPromptPending) journal.update({ isPromptPending });
  }

  accept(): void {
    const { journal } = this.#attempt;
    if (!journal.status.hasHeard) journal.update({ hasHeard: true });
    this.#isPending = false;
    this.report(true);
  }

  /** Someone who is attached to the run can see what happened, and try again. */
  block(why: string, isAttended = false): void {
    const { journal, supervisor } = this.#attempt;
    const { reason, detail } = promptBlocked(why);
    if (!this.#isPending) narrate(journal, { kind: "error", text: why });
    else if (isAttended) warn(journal, detail);
    else supervisor.stop({ reason, detail });
  }
}
