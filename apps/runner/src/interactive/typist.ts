import type { Input, Screen } from "@warden/harnesses";
import type { Messages } from "../work/messages.ts";
import type { PaneControl } from "./pane-control.ts";

export const HELD_PROMPT = "prompt";

/** A harness that signals and shows no input box by then has a layout that warden does not know. */
const LAYOUT_PATIENCE_MS = 10_000;
/** An interface that has only just drawn its input box splits a paste into lines. */
const WARM_UP_MS = 700;
/**
 * A draft that has changed since then is still being typed, or has been submitted and is about to go. The key that sets
 * a draft aside interrupts the agent if it finds the box empty.
 */
const DRAFT_PATIENCE_MS = 3000;

/** Hands a harness its messages one at a time, and only when its input box is free. */
export class Typist {
  readonly #pane: PaneControl;
  readonly #messages: Messages;
  readonly #input: Input | null;
  readonly #keys: { key: string; isExpected: (screen: Screen) => boolean }[] = [];
  readonly #texts: string[] = [];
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
    this.#texts.push(text);
  }

  press(key: string, isExpected: (screen: Screen) => boolean): void {
    this.#keys.push({ key, isExpected });
  }

  /**
   * With neither a signal nor an input box, the screen could be anything, and nothing is typed.
   * `nudge` is a prompt of warden's own, for when nothing else waits.
   */
  async work(hasSignalled: boolean, steer: (id: string, text: string) => void, nudge = ""): Promise<void> {
    const pane = this.#pane;
    await this.#pressKeys();
    if (hasSignalled) this.#signalledSince ??= Date.now();
    if (pane.inputBox) this.#boxSince ??= Date.now();
    const prompt = this.#heldPrompt || (this.#messages.areWaiting ? "" : nudge);
    const hasText = this.#texts.length > 0 || prompt !== "" || this.#messages.areWaiting;
    if (!hasText || !this.#isFree()) return;
    await pane.look();
    if (!this.#isFree()) return;
    if (this.#texts.length === 0) {
      const next = prompt === "" ? this.#messages.takeNext() : { id: HELD_PROMPT, text: prompt };
      this.#heldPrompt = "";
      if (next) steer(next.id, next.text);
    }
    const text = this.#texts.shift();
    if (text === undefined) return;
    if (pane.inputBox?.draft && this.#input) await pane.press(this.#input.draftKey);
    await pane.type(text);
    this.#draft = { text: "", since: 0 };
  }

  #isFree(): boolean {
    const { inputBox, canType } = this.#pane;
    const text = inputBox?.draft ?? "";
    if (text !== this.#draft.text) this.#draft = { text, since: Date.now() };
    const isInUse = text !== "" && Date.now() - this.#draft.since < DRAFT_PATIENCE_MS;
    return canType && !isInUse && this.#isReady();
  }

  #isReady(): boolean {
    const isOlder = (since: number | null, ms: number): boolean => since !== null && Date.now() - since >= ms;
    if (this.#input === null) return this.#signalledSince !== null;
    if (this.#boxSince === null) return isOlder(this.#signalledSince, LAYOUT_PATIENCE_MS);
    return this.#pane.inputBox !== null && isOlder(this.#boxSince, WARM_UP_MS);
  }

  async #pressKeys(): Promise<void> {
    for (let next = this.#keys.shift(); next; next = this.#keys.shift()) {
      const screen = await this.#pane.look();
      if (screen && next.isExpected(screen)) await this.#pane.press(next.key);
    }
  }
}
