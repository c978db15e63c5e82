import { badInput } from "../errors.ts";

/** A file as editors save it: UTF-8, or UTF-16 with a byte order mark. The mark is dropped, and nothing is guessed. */
export function decodeText(bytes: Uint8Array, source: string): string {
  const encoding = encodingOf(bytes);
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    const lenient = new TextDecoder(encoding).decode(bytes);
    const line = lenient.slice(0, lenient.indexOf("\ufffd")).split("\n").length;
    throw badInput(
      `${source}, line ${line}: this is not ${encoding.toUpperCase()} text`,
      "save the file as UTF-8",
    );
  }
}

function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}
