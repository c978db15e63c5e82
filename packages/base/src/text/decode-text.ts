import { badInput } from "../errors.ts";

/** A file as editors save it: UTF-8, or UTF-16 with a byte order mark. The mark is dropped, and nothing is guessed. */
export function decodeText(bytes: Uint8Array, source: string): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const line = soundStart(bytes, encoding).split(/\r\n|\n|\r/).length;
    throw badInput(
      `${source}, line ${line}: this is not ${encoding.toUpperCase()} text`,
      "save the file as UTF-8",
    );
  }
}

/** The text before the first fault, found by halving: a U+FFFD may be one that the file really holds. */
function soundStart(bytes: Uint8Array, encoding: string): string {
  let [text, sound, unsound] = ["", 0, bytes.length + 1];
  while (unsound - sound > 1) {
    const length = Math.floor((sound + unsound) / 2);
    try {
      text = new TextDecoder(encoding, { fatal: true }).decode(bytes.subarray(0, length), { stream: true });
      sound = length;
    } catch {
      unsound = length;
    }
  }
  return text;
}

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}
