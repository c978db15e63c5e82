import { plainText } from "@warden/base";
import type { TerminalLink } from "../interactive.ts";

// Linux allows one argument 128 KiB.
const MAX_ARGUMENT_BYTES = 100_000;

/** The messages that were typed into an interface, until a hook shows that they arrived. */
export class Typed {
  readonly #link: TerminalLink;
  readonly #unconfirmed: { id: string; words: string }[] = [];

  constructor(link: TerminalLink) {
    this.#link = link;
  }

  type(id: string, text: string): void {
    // The interface would obey these and not tell the model: `!` runs a shell command with no one asked.
    const message = /^\s*[/!#&?]/.test(plainText(text)) ? `Message: ${text}` : text;
    this.#unconfirmed.push({ id, words: withoutSpace(message) });
    this.#link.type(message);
  }

  /** The id of the message that a submitted prompt holds. */
  claim(prompt: string): string | null {
    const submitted = withoutSpace(prompt);
    const index = this.#unconfirmed.findLastIndex(({ words }) => submitted.includes(words));
    return index < 0 ? null : (this.#unconfirmed.splice(index, 1)[0]?.id ?? null);
  }
}

/** The prompt as the last argument, or none if it is empty or too long for one. */
export function promptArguments(prompt: string): string[] {
  if (prompt === "" || Buffer.byteLength(prompt) > MAX_ARGUMENT_BYTES) return [];
  // A lone word, such as "update", could name a subcommand.
  return [/^[\w-]+$/.test(prompt) ? `${prompt} ` : prompt];
}

// An input box rewraps text, and turns tabs into spaces.
function withoutSpace(text: string): string {
  return plainText(text).replace(/\s/g, "").normalize();
}
