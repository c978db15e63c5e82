import { plainText } from "@warden/base";
import { type Field, hasValue } from "@warden/presentation";
import { paint } from "./style.ts";

const NAME_WIDTH = 13;

/** One field a line, less the empty ones. No value can hold an escape code. */
export function renderFields(fields: Field[]): string {
  return fields
    .filter(hasValue)
    .map(([name, value, style = null]) => {
      const text = plainText(String(value)).replaceAll("\n", `\n${" ".repeat(NAME_WIDTH)}`);
      return paint("dim", name.padEnd(NAME_WIDTH)) + paint(style, text);
    })
    .join("\n");
}
