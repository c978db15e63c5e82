import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { DURATION_HINT, formatSize, parseDuration, parseSize, SIZE_HINT } from "../text/units.ts";

/** Text that can be handed to the operating system. */
export function systemText(maxBytes: number): z.ZodString {
  return z
    .string()
    .refine((text) => !text.includes("\0"), "must not hold a NUL character")
    .refine((text) => Buffer.byteLength(text) <= maxBytes, `must be at most ${formatSize(maxBytes)}`);
}

export const Argument = systemText(LIMITS.argumentBytes);
export const Label = systemText(4 * LIMITS.labelCharacters)
  .min(1)
  .max(LIMITS.labelCharacters);
/** The name of a project or schedule, which is typed in commands and is part of a URL. */
export const Handle = z
  .string()
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u,
    "must be letters, digits and ._-, and begin with a letter or digit",
  )
  .max(100);
export const Path = systemText(4096).min(1);

export const Environment = z.record(
  z.string().regex(/^[^=\0]+$/, "is not a variable's name, which cannot be empty or hold a ="),
  Argument,
);
export type Environment = z.infer<typeof Environment>;

/** In milliseconds, once parsed. */
export const Duration = measure(parseDuration, DURATION_HINT);
export const PositiveDuration = Duration.refine((ms) => ms > 0, "must be longer than no time at all");
/** In bytes, once parsed. */
export const Size = measure(parseSize, SIZE_HINT);

function measure(
  parse: (value: string | number) => number | null,
  hint: string,
): z.ZodType<number, string | number> {
  return z
    .union([z.string(), z.number()], `must be ${hint}`)
    .describe(hint)
    .transform((value, context) => {
      const parsed = parse(value);
      if (parsed !== null && Number.isSafeInteger(parsed)) return parsed;
      context.addIssue({ code: "custom", message: `must be ${hint}, not ${JSON.stringify(value)}` });
      return z.NEVER;
    });
}
