import type { HarnessEvent } from "@warden/harnesses";

/** Counts the tool calls that did not work. A harness reports one that a hook or an extension refused as any other. */
export class ToolTally {
  #results = 0;
  #failures = 0;

  follow(event: HarnessEvent): void {
    if (event.kind !== "tool_result" && event.kind !== "denial") return;
    this.#results += 1;
    if (event.kind === "denial" || event.isError) this.#failures += 1;
  }

  /** False also if none was made. */
  get haveAllFailed(): boolean {
    return this.#results > 0 && this.#failures === this.#results;
  }
}
