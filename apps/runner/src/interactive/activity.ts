import fs from "node:fs";
import { PRIVATE_FILE } from "@warden/files";
import type { Screen } from "@warden/harnesses";
import type { Activity } from "@warden/protocol";
import type { Attempt } from "../attempt.ts";
import { announceReset } from "../limits/rate-limit.ts";
import { StallWatch } from "../limits/stall.ts";
import { UsageWatch } from "../limits/usage-watch.ts";
import type { Questions } from "../work/questions.ts";
import { screenText } from "./dialogs.ts";
import type { PaneControl } from "./pane-control.ts";

/** Every interface counts the seconds while it works. */
const STILL_MS = 8000;
const BUSY_ROWS = 8;

/** The activity to show: what the signals last said, unless the screen gives reason to doubt it. */
export class ActivityTracker {
  readonly stall: StallWatch;
  readonly usage: UsageWatch;
  readonly #attempt: Attempt;
  readonly #busySign: RegExp;
  #reported: Activity = "unknown";
  #resetsAt: Date | null = null;
  #goesOnAt: number | null = null;
  #heardAt = Date.now();
  #screen: Screen | null = null;

  constructor(attempt: Attempt, stallMs: number, busySign: RegExp) {
    this.#attempt = attempt;
    this.#busySign = busySign;
    this.usage = new UsageWatch(attempt.journal);
    // A still screen may be waiting for its user, unless it stopped in the middle of showing a turn.
    const isFrozen = (): boolean => this.#reported === "working" && this.showsTurn;
    this.stall = new StallWatch(attempt, stallMs, isFrozen);
  }

  /** The limit that ended its turn has reset, and nothing has happened since. */
  get isDueToGoOn(): boolean {
    return this.#goesOnAt !== null && Date.now() >= this.#goesOnAt;
  }

  /** By its own word. It may be waiting for an answer. */
  get isInTurn(): boolean {
    return this.#reported === "working";
  }

  get showsTurn(): boolean {
    return this.#screen !== null && this.#busySign.test(screenText(this.#screen, BUSY_ROWS));
  }

  stopWaiting(): void {
    this.#goesOnAt = null;
  }

  hear(): void {
    this.#heardAt = Date.now();
    this.stall.restart();
  }

  report(activity: Activity, resetsAt: number | null = null): void {
    // One that is past belongs to an earlier limit.
    const time = resetsAt === null ? Number.NaN : new Date(resetsAt).getTime();
    const isAhead = time > Date.now();
    if (activity === "working") this.stopWaiting();
    if (isAhead && time !== this.#resetsAt?.getTime())
      this.#goesOnAt = announceReset(this.#attempt.journal, time);
    this.#resetsAt = isAhead ? new Date(time) : null;
    this.#attempt.journal.update({ resetsAt: this.#resetsAt?.toISOString() ?? null });
    if (activity === this.#reported) return;
    this.#reported = activity;
    this.hear();
    this.markRest(activity === "idle");
  }

  /** It has been given work, and has not said so. */
  doubtIdle(): void {
    if (this.#reported === "idle") this.report("unknown");
  }

  markRest(isAtRest: boolean): void {
    const { atRest } = this.#attempt.folder;
    if (isAtRest) fs.writeFileSync(atRest, "", { mode: PRIVATE_FILE });
    else fs.rmSync(atRest, { force: true });
  }

  show(pane: PaneControl, questions: Questions): void {
    const { journal } = this.#attempt;
    if (this.#resetsAt && this.#resetsAt.getTime() < Date.now()) this.report("idle");
    this.#screen = pane.screen;
    const silentMs = Date.now() - this.#heardAt;
    const isDoubtful = this.#reported === "working" && Math.min(pane.quietMs, silentMs) > STILL_MS;
    const activity = isDoubtful ? "unknown" : this.#reported;
    if (journal.status.question) this.hear();
    else if (activity !== journal.status.activity) questions.setActivity(activity);
  }
}
