import { awakeMs } from "@warden/async";
import type { Messages } from "../work/messages.ts";

/** A harness that goes straight on with what it had queued never shows as idle. */
const PATIENCE_MS = 8000;

/** Stops the turn of a harness in a terminal, and holds the messages back until it has come to rest. */
export class Interruption {
  #since = 0;

  constructor(
    private readonly messages: Messages,
    private readonly isAtWork: () => boolean,
    stopTurn: () => void,
  ) {
    messages.interrupt = () => {
      this.#since = awakeMs();
      // To a harness at rest, Esc means something else.
      if (isAtWork()) stopTurn();
      this.look();
    };
  }

  look(): void {
    const { messages } = this;
    if (!messages.isInterrupting) return;
    if (!this.isAtWork() || awakeMs() - this.#since > PATIENCE_MS) messages.endInterruption();
  }

  end(): void {
    this.messages.interrupt = null;
    this.messages.endInterruption();
  }
}
