import { asFields, asList, asText, asTexts, type Fields } from "../common/fields.ts";
import type { Link } from "../harness.ts";

const BEFORE_A_REQUEST = new Set<unknown>(["sessionStart", "userPromptSubmit", "preModelRequest"]);

/** Follows the prompt and the messages of a headless run to the model. Codex calls a turn that a hook blocked complete. */
export class Inputs {
  /** What the latest hook that kept something from the model said, in this turn. */
  block: string | null = null;
  /** The model was asked in this turn. */
  hasAskedModel = false;
  /** A hook ended this turn while the model had a tool's result to hear. */
  isCutShort = false;
  /** A message of the operator's is what the hook blocked. */
  hasBlockedMessage = false;
  #awaitsModel = false;
  readonly #link: Link;
  /** The messages that Codex has taken, and that are not yet in the conversation. */
  readonly #queued = new Set<string>();

  constructor(link: Link) {
    this.#link = link;
  }

  queue(id: string): void {
    this.#queued.add(id);
    this.#link.emit({ kind: "receipt", id, stage: "queued" });
  }

  /** For the notifications of the main thread. */
  read(method: string, params: Fields): void {
    const item = asFields(params.item);
    if (method === "turn/started") {
      this.block = null;
      this.hasAskedModel = false;
      this.isCutShort = false;
      this.#awaitsModel = false;
    } else if (method === "hook/completed") {
      this.#readHook(asFields(params.run));
    } else if (method === "item/completed" && item.type === "userMessage") {
      this.#accept(asText(item.clientId));
    } else if (method === "rawResponse/completed" || (item.type && !isFromUser(item))) {
      this.hasAskedModel = true;
      this.isCutShort = false;
      if (item.type) this.#awaitsModel = item.type !== "agentMessage";
    } else if (method === "turn/completed" && asFields(params.turn).status === "interrupted") {
      for (const id of this.#queued) this.#link.emit({ kind: "receipt", id, stage: "dropped" });
      this.#queued.clear();
    } else if (method === "turn/completed" && this.block !== null) {
      this.hasBlockedMessage = this.#queued.size > 0;
      for (const id of this.#queued) this.#link.emit({ kind: "receipt", id, stage: "blocked" });
      this.#queued.clear();
    }
  }

  #readHook({ eventName, status, entries }: Fields): void {
    if (status !== "blocked" && status !== "stopped") return;
    const words = asTexts(asList(entries).map((entry) => asFields(entry).text)).join("; ");
    if (eventName === "preToolUse") {
      // Codex announces no item for a call that a hook refused, so the hook's words are all that is known of it.
      this.#link.emit({ kind: "denial", call: { id: "", tool: "hook", input: null, text: words } });
    }
    if (!BEFORE_A_REQUEST.has(eventName)) return;
    this.isCutShort = this.#awaitsModel;
    this.block = `Codex's ${eventName} hook blocked it${words && `: ${words}`}`;
    this.#link.emit({ kind: "input_blocked", text: this.block });
  }

  #accept(id: string | null): void {
    this.#link.emit({ kind: "input_accepted" });
    if (id === null) return;
    this.#queued.delete(id);
    this.#link.emit({ kind: "receipt", id, stage: "delivered" });
  }
}

function isFromUser({ type }: Fields): boolean {
  return type === "userMessage" || type === "hookPrompt";
}
