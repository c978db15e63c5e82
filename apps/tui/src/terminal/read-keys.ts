import { emitKeypressEvents, type Interface, type Key } from "node:readline";
import { PassThrough } from "node:stream";

/** `name` is a character, or a word such as `Enter` or `Ctrl-C`. `text` is what it would type. */
export interface Keystroke {
  name: string;
  text: string;
}

const ESCAPE_WAIT_MS = 30;
const NAMES: Record<string, string> = {
  return: "Enter",
  enter: "Ctrl-J",
  escape: "Esc",
  space: "Space",
  tab: "Tab",
  backspace: "Backspace",
  delete: "Delete",
  up: "↑",
  down: "↓",
  left: "←",
  right: "→",
  home: "Home",
  end: "End",
  pageup: "PgUp",
  pagedown: "PgDn",
};

/** One call for each key, however fast they come. A paste is one `Paste`, so its letters are never commands. */
export function readKeys(stdin: NodeJS.ReadStream, onKey: (key: Keystroke) => void): () => void {
  const decoder = new PassThrough();
  emitKeypressEvents(decoder, { escapeCodeTimeout: ESCAPE_WAIT_MS } as unknown as Interface);
  let pasted: string | null = null;
  decoder.on("keypress", (text: string | undefined, key: Key) => {
    if (key.name === "paste-start") pasted = "";
    else if (pasted === null) for (const stroke of strokesOf(text ?? "", key)) onKey(stroke);
    else if (key.name !== "paste-end") pasted += text ?? "";
    else {
      onKey({ name: "Paste", text: pasted.replace(/\r\n?/g, "\n") });
      pasted = null;
    }
  });
  const feed = (chunk: Buffer | string): boolean => decoder.emit("data", chunk);
  stdin.on("data", feed);
  return () => stdin.off("data", feed);
}

function strokesOf(text: string, { name = "", sequence = "", ctrl, meta, shift }: Key): Keystroke[] {
  const named = (word: string, typed = ""): Keystroke => ({ name: word, text: typed });
  if (meta && name === "return") return [named("Ctrl-J")];
  // Esc and then a letter, typed quickly, look like Alt with that letter.
  if (meta && /^.[ -~]$/.test(sequence)) return [named("Esc"), ...strokesOf(sequence.slice(1), {})];
  if (shift && name === "tab") return [named("Shift-Tab")];
  if (NAMES[name]) return [named(NAMES[name], name === "space" ? " " : "")];
  if (ctrl) return [named(`Ctrl-${name.toUpperCase()}`)];
  return /^\P{Cc}+$/u.test(text) ? [named(text, text)] : [];
}
