import { badInput } from "../errors.ts";

/** Reads UTF-8, and drops a byte order mark. `source` names the bytes in the error if they are anything else. */
export function decodeText(bytes: Uint8Array, source: string): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    throw badInput(
      `${source} is not UTF-8 text`,
      "save it as UTF-8, or convert it from its encoding, as with `iconv -f UTF-16 -t UTF-8`",
    );
  }
}
