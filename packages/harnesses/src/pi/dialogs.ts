import { LIMITS } from "@warden/protocol";
import { asList, asNumber, asText, asTexts, type Fields } from "../common/fields.ts";
import type { Answer, Link } from "../harness.ts";

const BLOCKING = new Set<unknown>(["confirm", "select", "input", "editor"]);

/** Pi asks no permission itself, but an extension of the user's may open a dialog, and waits for its answer. */
export class Dialogs {
  readonly #link: Link;
  readonly #open = new Map<string, Fields>();

  constructor(link: Link) {
    this.#link = link;
  }

  read(request: Fields): void {
    const id = asText(request.id);
    if (id === null || !BLOCKING.has(request.method)) return;
    this.#open.set(id, request);
    const { title, message, options } = request;
    const choices =
      asList(options).length > 0
        ? `(${asTexts(asList(options)).join(" / ")}; approve takes the first)`
        : null;
    const text = asTexts([title, message, choices]).join(" ");
    const needsPerson = request.method !== "confirm";
    const call = { id, tool: String(request.method), input: { title, message, options }, text, needsPerson };
    this.#link.emit({ kind: "question", id, call });
    const timeoutMs = asNumber(request.timeout);
    // A timer set further off would fire at once.
    if (timeoutMs !== null && timeoutMs <= LIMITS.deadlineMs)
      setTimeout(() => this.#withdraw(id), timeoutMs).unref();
  }

  /** `remark` is given a person's words that the reply has no room for, before the turn can go on. */
  answer(id: string, { allow, message, isAutomatic }: Answer, remark: (text: string) => void): void {
    const request = this.#open.get(id);
    if (!request) return;
    this.#open.delete(id);
    // A dialog at the end of each turn would otherwise start the next, for ever.
    if (message && !isAutomatic && (request.method === "confirm" || !allow)) remark(message);
    const value = message ?? asList(request.options)[0] ?? "";
    const reply =
      request.method === "confirm" ? { confirmed: allow } : allow ? { value } : { cancelled: true };
    this.#link.send({ type: "extension_ui_response", id, ...reply });
  }

  cancelAll(): void {
    for (const id of this.#open.keys()) {
      this.#link.send({ type: "extension_ui_response", id, cancelled: true });
      this.#withdraw(id);
    }
  }

  #withdraw(id: string): void {
    if (this.#open.delete(id)) this.#link.emit({ kind: "question_withdrawn", id });
  }
}
