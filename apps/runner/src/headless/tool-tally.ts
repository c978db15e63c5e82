import type { HarnessEvent } from "@warden/harnesses";

/** Counts the tool calls that did not work. A harness reports one that a hook or an extension refused as any other. */
export class ToolTally {
  readonly #open = new Set<string>();
  readonly #interrupted = new Set<string>();
  #results = 0;
  #failures = 0;

  follow(event: HarnessEvent): void {
    if (event.kind === "tool_call") this.#open.add(event.call.id);
    if (event.kind !== "tool_result" && event.kind !== "denial") return;
    const id = event.kind === "denial" ? event.call.id : event.id;
    this.#open.delete(id);
    if (this.wasInterrupted(id)) return;
    this.#results += 1;
    if (event.kind === "denial" || event.isError) this.#failures += 1;
  }

  /** The calls under way are being stopped by the user, which says nothing of whether they work. */
  noteInterruption(): void {
    for (const id of this.#open) this.#interrupted.add(id);
  }

  wasInterrupted(id: string): boolean {
    return this.#interrupted.has(id);
  }

  /** False also if none was made. */
  get haveAllFailed(): boolean {
    return this.#results > 0 && this.#failures === this.#results;
  }
}
