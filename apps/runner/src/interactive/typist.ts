import type { Input, Screen } from "@warden/harnesses";
import type { Messages } from "../work/messages.ts";
import type { PaneControl } from "./pane-control.ts";

export const HELD_PROMPT = "prompt";

/** A harness that signals and shows no input box by then has a layout that warden does not know. */
const LAYOUT_PATIENCE_MS = 10_000;
/** An interface that has only just drawn its input box splits a paste into lines. */
const WARM_UP_MS = 700;
/** Someone whose draft has changed since then is still typing. */
const DRAFT_PATIENCE_MS = 3000;

/** Hands a harness its messages one at a time, and only when its input box is free. */
export class Typist {
  readonly #pane: PaneControl;
  readonly #messages: Messages;
  readonly #input: Input | null;
  readonly #jobs: (() => Promise<void>)[] = [];
  /** The run's own prompt, if the harness could not be started with it. */
  #heldPrompt: string;
  #signalledSince: number | null = null;
  #boxSince: number | null = null;
  #draft = { text: "", since: 0 };

  constructor(pane: PaneControl, messages: Messages, input: Input | null, heldPrompt: string) {
    this.#pane = pane;
    this.#messages = messages;
    this.#input = input;
    this.#heldPrompt = heldPrompt;
  }

  type(text: string): void {
    this.#jobs.push(async () => {
      if (this.#pane.inputBox?.draft && this.#input) await this.#pane.press(this.#input.draftKey);
      await this.#pane.type(text);
    });
  }

  press(key: string, isExpected: (screen: Screen) => boolean): void {
    this.#jobs.push(async () => {
      const screen = await this.#pane.look();
      if (screen && isExpected(screen)) await this.#pane.press(key);
    });
  }

  /**
   * With neither a signal nor an input box, the screen could be anything, and nothing is typed.
   * `nudge` is a prompt of warden's own, for when nothing else waits.
   */
  async work(hasSignalled: boolean, steer: (id: string, text: string) => void, nudge = ""): Promise<void> {
    const pane = this.#pane;
    await this.#doJobs();
    if (hasSignalled) this.#signalledSince ??= Date.now();
    if (pane.inputBox) this.#boxSince ??= Date.now();
    const prompt = this.#heldPrompt || (this.#messages.areWaiting ? "" : nudge);
    if ((prompt === "" && !this.#messages.areWaiting) || !this.#isFree()) return;
    await pane.look();
    if (!this.#isFree()) return;
    const next = prompt === "" ? this.#messages.takeNext() : { id: HELD_PROMPT, text: prompt };
    this.#heldPrompt = "";
    if (next) steer(next.id, next.text);
    await this.#doJobs();
  }

  #isFree(): boolean {
    const { inputBox, screen, canType } = this.#pane;
    const text = inputBox?.draft ?? "";
    if (text !== this.#draft.text) this.#draft = { text, since: Date.now() };
    const isInUse = text !== "" && screen?.isAttached && Date.now() - this.#draft.since < DRAFT_PATIENCE_MS;
    return canType && !isInUse && this.#isReady();
  }

  #isReady(): boolean {
    const isOlder = (since: number | null, ms: number): boolean => since !== null && Date.now() - since >= ms;
    if (this.#input === null) return this.#signalledSince !== null;
    if (this.#boxSince === null) return isOlder(this.#signalledSince, LAYOUT_PATIENCE_MS);
    return this.#pane.inputBox !== null && isOlder(this.#boxSince, WARM_UP_MS);
  }

  async #doJobs(): Promise<void> {
    for (let job = this.#jobs.shift(); job; job = this.#jobs.shift()) await job();
  }
}
