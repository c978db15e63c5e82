import { randomUUID } from "node:crypto";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, plainText } from "@warden/base";
import type { InputBox, Screen } from "@warden/harnesses";
import { TERMINAL_DIALOG } from "@warden/protocol";
import type { Attempt } from "../attempt.ts";
import { dialogIdentity, looksLikeDialog, screenText } from "./dialogs.ts";
import type { Terminal } from "./terminal.ts";

const SETTLED_MS = 200;
const BUSY_LOOK_MS = 2000;
const EAGER_LOOK_MS = 400;
/** A dialog that a hook has just answered takes a moment to go. */
const DIALOG_PATIENCE_MS = 1500;
/** Some interfaces take an Enter that closely follows a paste for a part of it. */
const AFTER_PASTE_MS = 400;

/** What a person at the pane would do: look at it, notice a dialog, and type. */
export class PaneControl {
  screen: Screen | null = null;
  /** The harness's own word that a dialog is open. */
  hasReportedDialog = false;
  readonly #attempt: Attempt;
  readonly #terminal: Terminal;
  readonly #readInputBox: (screen: Screen) => InputBox | null;
  #size: number;
  #drawnAt = Date.now();
  #lookedAt = 0;
  #suspect: { identity: string; since: number; isShown: boolean } | null = null;
  #owesEnter = false;

  constructor(attempt: Attempt, terminal: Terminal, readInputBox: (screen: Screen) => InputBox | null) {
    this.#attempt = attempt;
    this.#terminal = terminal;
    this.#readInputBox = readInputBox;
    this.#size = terminal.size;
  }

  get quietMs(): number {
    return Date.now() - this.#drawnAt;
  }

  get inputBox(): InputBox | null {
    return this.screen && this.#readInputBox(this.screen);
  }

  /** The run's question is one that only the terminal can answer. */
  get isAsking(): boolean {
    return this.#attempt.journal.status.question?.tool === TERMINAL_DIALOG;
  }

  get canType(): boolean {
    return !this.#owesEnter && this.#isClear;
  }

  /** Looks when the screen has settled, now and then while it has not, and often if `isEager`. */
  async keepUp(isEager: boolean): Promise<void> {
    const { size } = this.#terminal;
    if (size !== this.#size) [this.#size, this.#drawnAt] = [size, Date.now()];
    const sinceLook = Date.now() - this.#lookedAt;
    const isStale =
      this.#drawnAt >= this.#lookedAt && (this.quietMs > SETTLED_MS || sinceLook > BUSY_LOOK_MS);
    if (isStale || (isEager && sinceLook > EAGER_LOOK_MS)) await this.look();
    if (this.#owesEnter && this.#isClear) await this.#submit();
    this.#noticeDialog();
  }

  async look(): Promise<Screen | null> {
    this.#lookedAt = Date.now();
    this.screen = await this.#terminal.pane.look().catch(() => null);
    return this.screen;
  }

  /** Pastes once and presses Enter once. Neither is ever repeated. */
  async type(text: string): Promise<void> {
    // An escape code in the text could end the paste, and make keys of the rest.
    const pasted = plainText(text.replace(/\r\n?/g, "\n")).trimEnd();
    if (!(await this.#act(() => this.#terminal.pane.paste(pasted)))) return;
    this.#owesEnter = true;
    await sleep(AFTER_PASTE_MS);
    await this.#submit();
  }

  async press(key: string): Promise<void> {
    await this.#act(() => this.#terminal.pane.press(key));
  }

  get #showsDialog(): boolean {
    if (!this.screen) return this.hasReportedDialog;
    return !this.inputBox && (this.hasReportedDialog || looksLikeDialog(this.screen));
  }

  get #isClear(): boolean {
    return this.screen !== null && !this.#showsDialog && !this.#attempt.journal.status.question;
  }

  /** A dialog may have opened since the paste. Then the text stays in its box until that has been answered. */
  async #submit(): Promise<void> {
    await this.look();
    if (!this.#isClear) return;
    this.#owesEnter = false;
    await this.press("Enter");
    // What the line brings about, such as a dialog, must have time to show before the next is typed.
    await sleep(AFTER_PASTE_MS);
  }

  #noticeDialog(): void {
    const { journal, folder } = this.#attempt;
    const { screen } = this;
    if (!screen) return;
    if (!this.#showsDialog || (journal.status.question && !this.isAsking)) {
      this.#suspect = null;
      if (this.isAsking) {
        journal.event("question_withdrawn", { question_id: journal.status.question?.id });
        journal.update({ activity: "unknown", question: null });
      }
      return;
    }
    const identity = dialogIdentity(screen);
    if (this.#suspect?.identity !== identity) this.#suspect = { identity, since: Date.now(), isShown: false };
    // A prompt that warden answers by itself meanwhile takes the question away.
    if ((this.#suspect.isShown && this.isAsking) || Date.now() - this.#suspect.since < DIALOG_PATIENCE_MS)
      return;
    this.#suspect.isShown = true;
    const attach = `warden attach ${path.basename(folder.run.dir)}`;
    const text = `A dialog is open; answer it with \`${attach}\`:\n${screenText(screen)}`;
    const question = journal.safe({ id: randomUUID(), text, tool: TERMINAL_DIALOG, input: null });
    journal.event("question", question);
    journal.say("question", question.text);
    journal.update({ activity: "needs_input", question });
  }

  async #act(action: () => Promise<void>): Promise<boolean> {
    try {
      await action();
      return true;
    } catch (error) {
      this.#attempt.journal.event("error", { text: `the pane could not be typed in: ${messageOf(error)}` });
      return false;
    }
  }
}
