import { asFields, asOutput, type Fields } from "../common/fields.ts";
import type { Link } from "../harness.ts";
import type { Profile } from "./profile.ts";

/** Joins the chunks of the agent's text into whole messages, so that a secret is never split between two events. */
export class Replies {
  /** The last message of the turn. */
  last: string | null = null;
  /** An error that the agent gave as a notice, with nothing from the model after it. */
  error: string | null = null;
  readonly #link: Pick<Link, "emit">;
  readonly #profile: Profile;
  #text = "";
  #messageId: unknown;

  constructor(link: Pick<Link, "emit">, profile: Profile) {
    this.#link = link;
    this.#profile = profile;
  }

  /** Returns whether the chunk has any words of the model's. */
  read({ content, messageId }: Fields): boolean {
    const text = asFields(content).text === "" ? "" : asOutput([content]);
    if (text === "") return false;
    if (this.#profile.notice?.test(text)) {
      this.flush();
      if (text.startsWith("Error")) this.error = text;
      return false;
    }
    if (messageId !== this.#messageId) this.flush();
    this.#messageId = messageId;
    this.#text += text;
    this.error = null;
    return true;
  }

  flush(): void {
    const text = this.#text.trim();
    this.#text = "";
    if (text === "") return;
    this.last = text;
    this.#link.emit({ kind: "text", text, delegated: false });
  }

  startTurn(): void {
    this.flush();
    this.last = null;
    this.error = null;
  }
}
