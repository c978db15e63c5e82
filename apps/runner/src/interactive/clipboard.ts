import type { PaneDriver } from "@warden/tmux";

const START = "\x1b]52;";
/** tmux takes no longer a sequence either. */
const MAX_LENGTH = 1024 * 1024;

/**
 * Passes on what the work copies with OSC 52. tmux can allow that only for all of its panes at once, sandboxes included, so
 * it allows it for none, and the runner of a run that is in no sandbox does this. A request to read the clipboard is ignored.
 */
export class ClipboardRelay {
  readonly #pane: PaneDriver;
  /** The start of a sequence whose end has not come yet. */
  #pending = "";
  /** Only the latest of the copies that wait for tmux matters. */
  #waiting: string | null = null;
  #isCopying = false;

  constructor(pane: PaneDriver) {
    this.#pane = pane;
  }

  read(bytes: Buffer): void {
    const [before = "", ...sequences] = (this.#pending + bytes.toString("latin1")).split(START);
    for (const sequence of sequences) {
      // biome-ignore lint/suspicious/noControlCharactersInRegex: They end the sequence.
      const encoded = /^\w*;([A-Za-z0-9+/=]+)(?:\x07|\x1b\\)/.exec(sequence)?.[1];
      if (encoded) this.#waiting = Buffer.from(encoded, "base64").toString();
    }
    const last = sequences.at(-1);
    // biome-ignore lint/suspicious/noControlCharactersInRegex: The first byte of the sequence's end.
    const isOpen = last !== undefined && last.length < MAX_LENGTH && /^[\w;+/=]*\x1b?$/.test(last);
    this.#pending = isOpen ? START + last : (last ?? before).slice(1 - START.length);
    if (this.#waiting !== null && !this.#isCopying) void this.#copy();
  }

  async #copy(): Promise<void> {
    this.#isCopying = true;
    for (let text = this.#waiting; text !== null; text = this.#waiting) {
      this.#waiting = null;
      // The terminal may have been detached this moment.
      await this.#pane.copy(text).catch(() => {});
    }
    this.#isCopying = false;
  }
}
