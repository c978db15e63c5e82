import { setMaxListeners } from "node:events";

/** A signal for each credential in use, which aborts when it is revoked. */
export class Revocations {
  private readonly controllers = new Map<string, AbortController>();

  signalOf(key: string): AbortSignal {
    const known = this.controllers.get(key);
    if (known) return known.signal;
    const controller = new AbortController();
    // Each open stream adds a listener, so their number has no limit.
    setMaxListeners(0, controller.signal);
    this.controllers.set(key, controller);
    return controller.signal;
  }

  revoke(key: string): void {
    this.controllers.get(key)?.abort();
    this.controllers.delete(key);
  }
}
