import * as z from "zod";

const NUMBER = /^\s*[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?\s*$/i;

/**
 * Reads input as templates and other programs write it. Where the schema wants a number or a flag, it may be in quotes,
 * and a key that may be left out may be null. All else stays as it is, for the schema to judge.
 */
export function loosen(schema: z.core.$ZodType, input: unknown): unknown {
  const inner = unwrap(schema);
  if (typeof input === "string") {
    if (inner instanceof z.ZodNumber && NUMBER.test(input)) return Number(input);
    if (inner instanceof z.ZodBoolean && /^(true|false)$/.test(input)) return input === "true";
    return input;
  }
  if (typeof input !== "object" || input === null) return input;
  if (Array.isArray(input))
    return inner instanceof z.ZodArray ? input.map((item) => loosen(inner.element, item)) : input;
  return Object.fromEntries(
    Object.entries(input).flatMap(([key, value]) => {
      const field = fieldOf(inner, key);
      if (!field) return [[key, value]];
      return value === null && meansAbsent(field) ? [] : [[key, loosen(field, value)]];
    }),
  );
}

/** The schema of the value at `path`, less any `optional` or default around it. Null if there is no such key. */
export function schemaAt(schema: z.core.$ZodType, [step, ...rest]: PropertyKey[]): z.core.$ZodType | null {
  const inner = unwrap(schema);
  if (step === undefined) return inner;
  const next = inner instanceof z.ZodArray ? inner.element : fieldOf(inner, String(step));
  return next && schemaAt(next, rest);
}

function unwrap(schema: z.core.$ZodType): z.core.$ZodType {
  const { def } = schema._zod;
  return "innerType" in def ? unwrap(def.innerType as z.core.$ZodType) : schema;
}

function fieldOf(schema: z.core.$ZodType, key: string): z.core.$ZodType | null {
  if (schema instanceof z.ZodRecord) return schema.valueType;
  return schema instanceof z.ZodObject && Object.hasOwn(schema.shape, key) ? schema.shape[key] : null;
}

// Where the schema itself takes null, that has a meaning of its own.
function meansAbsent(field: z.core.$ZodType): boolean {
  return z.safeParse(field, undefined).success && !z.safeParse(field, null).success;
}
