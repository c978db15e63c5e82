import { plainText } from "@warden/protocol";
import { paint, type Style } from "./style.ts";

export type Field = [name: string, value: string | number | null | false, style?: Style];

const NAME_WIDTH = 13;

/** One field a line, less the empty ones. No value can hold an escape code. */
export function renderFields(fields: Field[]): string {
  return fields
    .filter(([, value]) => value !== null && value !== false && value !== "")
    .map(([name, value, style = null]) => {
      const text = plainText(String(value)).replaceAll("\n", `\n${" ".repeat(NAME_WIDTH)}`);
      return paint("dim", name.padEnd(NAME_WIDTH)) + paint(style, text);
    })
    .join("\n");
}
