import { parseJson } from "@warden/base";

// Read field by field and not by a schema, so that one surprise from a newer harness does not lose the whole line.

export type Fields = Record<string, unknown>;

export function asFields(value: unknown): Fields {
  return typeof value === "object" && value !== null && !Array.isArray(value) ? (value as Fields) : {};
}

/** Empty if the text is no JSON. */
export function parseFields(text: string): Fields {
  return asFields(parseJson(text));
}

export function fieldsMatching(value: unknown, names: RegExp): Fields {
  return Object.fromEntries(Object.entries(asFields(value)).filter(([name]) => names.test(name)));
}

/** Those of the fields that are text, such as variables or headers. */
export function textFields(value: unknown, names: RegExp = /^/): Record<string, string> {
  const entries = Object.entries(fieldsMatching(value, names));
  return Object.fromEntries(
    entries.filter((entry): entry is [string, string] => typeof entry[1] === "string"),
  );
}

export function mapFields<From, To>(
  fields: Record<string, From>,
  change: (value: From, name: string) => To,
): Record<string, To> {
  return Object.fromEntries(Object.entries(fields).map(([name, value]) => [name, change(value, name)]));
}

export function asList(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [];
}

export function asText(value: unknown): string | null {
  return typeof value === "string" && value !== "" ? value : null;
}

/** Each is a count, an amount or a time. One below zero, or too large to add up, would undo a cap. */
export function asNumber(value: unknown): number | null {
  return typeof value === "number" && value >= 0 && value <= Number.MAX_SAFE_INTEGER ? value : null;
}

/** Those of the values that are text. */
export function asTexts(values: unknown[]): string[] {
  return values.flatMap((value) => asText(value) ?? []);
}

/** A tool's output, which is text or a list of parts. */
export function asOutput(content: unknown): string {
  if (typeof content === "string") return content;
  return asList(content)
    .map(asFields)
    .map((part) => asText(part.text) ?? `[${asText(part.type) ?? "unknown"}]`)
    .join("\n");
}

/** Milliseconds, from seconds since the epoch. */
export function asTime(seconds: unknown): number | null {
  const value = asNumber(seconds);
  return value === null ? null : asDate(value * 1000);
}

/** A time that is no date would make a record that cannot be written. */
export function asDate(ms: number): number | null {
  return new Date(ms).getTime() > 0 ? ms : null;
}
