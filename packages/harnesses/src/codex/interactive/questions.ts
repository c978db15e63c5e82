import { isAllowed } from "../../common/allow-rules.ts";
import { asFields } from "../../common/fields.ts";
import { HookQuestions, permissionReply } from "../../common/hook-questions.ts";
import type { Answer, ToolCall } from "../../harness.ts";
import type { Screen, Signal, TerminalLink } from "../../interactive.ts";
import { withoutShell } from "../items.ts";

const DIALOG_PATIENCE_MS = 5000;

/**
 * Codex shows its dialog only once the hook has let the question go, so the hook does that when someone attaches.
 * The question stays open, and is then answered by a key. One is let go at a time, so a key can reach no other.
 */
export class CodexQuestions {
  readonly #link: TerminalLink;
  readonly #allow: string[];
  readonly #questions: HookQuestions;
  #shown: { id: string; since: number; wasSeen: boolean } | null = null;

  constructor(link: TerminalLink, allow: string[]) {
    this.#link = link;
    this.#allow = allow;
    this.#questions = new HookQuestions(link);
  }

  ask(signal: Signal, call: ToolCall): void {
    if (call.tool === "Bash" && isAllowed(withoutShell(call.text), this.#allow))
      signal.reply(permissionReply({ behavior: "allow" }));
    else this.#questions.ask(signal, call);
  }

  tick(screen: Screen): void {
    const shown = this.#shown;
    if (!shown) {
      const [oldest] = this.#questions.all;
      if (!oldest || !screen.isAttached || showsApproval(screen)) return;
      oldest.signal.reply(null);
      this.#shown = { id: oldest.signal.id, since: Date.now(), wasSeen: false };
    } else if (showsApproval(screen)) {
      shown.wasSeen = true;
    } else if (shown.wasSeen || Date.now() - shown.since > DIALOG_PATIENCE_MS) {
      this.#shown = null;
      this.#questions.withdraw(({ signal }) => signal.id === shown.id);
    }
  }

  /** False if the question is no longer open. */
  answer(id: string, { allow, message }: Answer): boolean {
    const question = this.#questions.take(id);
    if (!question) return false;
    if (id !== this.#shown?.id) {
      const denial = { behavior: "deny", message: message ?? "The operator denied this." };
      question.signal.reply(permissionReply(allow ? { behavior: "allow" } : denial));
      return true;
    }
    this.#link.press(allow ? "y" : "Escape", showsApproval);
    if (!allow && message !== null) this.#link.type(`That was denied: ${message}`);
    return true;
  }

  withdrawUnless(goesOn: (turn: unknown) => boolean): void {
    this.#questions.withdraw(({ signal }) => !goesOn(asFields(signal.payload).turn_id));
    if (!this.#questions.all.some(({ signal }) => signal.id === this.#shown?.id)) this.#shown = null;
  }
}

function showsApproval({ lines, cursor }: Screen): boolean {
  return !cursor.isVisible && lines.some((line) => /^[› ] 1\. Yes.*\(y\)$/.test(line));
}
