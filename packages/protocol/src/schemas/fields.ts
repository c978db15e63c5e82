import {
  abridge,
  allowedHostProblem,
  DURATION_HINT,
  exactSize,
  formatDuration,
  parseDuration,
  parseSize,
  SIZE_HINT,
} from "@warden/base";
import * as z from "zod";
import { LIMITS } from "../limits.ts";

// A failed check ends the parse of a large body, which could otherwise gather millions of complaints.
const STOP = { abort: true } as const;

/** The options of a refinement that enforces a limit for which zod has no `max`. */
function atMost(limit: string): { error: string; abort: true; params: { isLimit: true } } {
  return { error: `must be at most ${limit}`, ...STOP, params: { isLimit: true } };
}

/** Text that can be handed to the operating system as it is. */
function passable(text: z.ZodString): z.ZodString {
  return text
    .refine((text) => !text.includes("\0"), { error: "must not hold a NUL character", ...STOP })
    .refine((text) => !/\p{Surrogate}/u.test(text), {
      error: "must not hold half of a surrogate pair",
      ...STOP,
    });
}

export function systemText(maxBytes: number): z.ZodString {
  return passable(
    z.string().refine((text) => Buffer.byteLength(text) <= maxBytes, atMost(exactSize(maxBytes))),
  );
}

export const Argument = systemText(LIMITS.argumentBytes);
export const Command = z
  .array(Argument)
  .min(1)
  .max(LIMITS.commandWords)
  .refine(
    (words) => Buffer.byteLength(words.join(" ")) <= LIMITS.commandBytes,
    atMost(exactSize(LIMITS.commandBytes)),
  );
export const Label = passable(z.string().min(1, STOP).max(LIMITS.labelCharacters, STOP));
/** The name of a project, schedule or token, which is typed in commands and is part of a URL. */
export const Handle = z
  .string()
  .max(LIMITS.handleCharacters, STOP)
  .regex(
    /^[\p{L}\p{N}][\p{L}\p{M}\p{N}._-]*$/u,
    "must be letters, digits and ._-, and begin with a letter or digit",
  );
export const Path = systemText(LIMITS.pathBytes).min(1, STOP);

export const AbsolutePath = Path.refine((text) => text.startsWith("/"), "must be an absolute path");

export const HttpUrl = z.url({ protocol: /^https?$/, error: "must be an http or https URL" });

export const AllowedHosts = z
  .array(
    Label.superRefine((text, context) => {
      const message = allowedHostProblem(text);
      if (message !== null) context.addIssue({ code: "custom", message });
    }),
  )
  .max(LIMITS.listItems);

export const Time = z.string().meta({ format: "date-time" });

export const Environment = z
  .record(
    // biome-ignore lint/suspicious/noControlCharactersInRegex: The pattern is published, and not every validator reads `\0`.
    z.string().regex(/^[^=\x00]+$/, "is not a variable's name, which cannot be empty or hold a ="),
    passable(z.string()),
  )
  .superRefine((variables, context) => {
    const refuse = (limit: string, ...path: string[]): void => {
      const { error: message, params } = atMost(limit);
      context.addIssue({ code: "custom", message, params, path });
    };
    const entries = Object.entries(variables);
    if (entries.length > LIMITS.variables) return refuse(`${LIMITS.variables} variables`);
    let total = 0;
    for (const [name, value] of entries) {
      const bytes = Buffer.byteLength(`${name}=${value}`);
      if (bytes > LIMITS.argumentBytes)
        return refuse(`${exactSize(LIMITS.argumentBytes)} with its name`, name);
      total += bytes;
    }
    if (total > LIMITS.environmentBytes) refuse(exactSize(LIMITS.environmentBytes));
  });
export type Environment = z.infer<typeof Environment>;

/** In milliseconds, once parsed. */
export const Duration = durationUpTo(LIMITS.durationMs);
export const PositiveDuration = positive(Duration);
/** How long warden waits for another program. */
export const Deadline = positive(durationUpTo(LIMITS.deadlineMs));
/** In bytes, once parsed. */
export const Size = measure(parseSize, SIZE_HINT);

type Measure = z.ZodType<number, string | number>;

function durationUpTo(maxMs: number): Measure {
  return measure(parseDuration, DURATION_HINT).refine((ms) => ms <= maxMs, atMost(formatDuration(maxMs)));
}

function positive(duration: Measure): Measure {
  return duration.refine((ms) => ms > 0, "must be longer than no time at all");
}

function measure(parse: (value: string | number) => number | null, hint: string): Measure {
  return z
    .union([z.string(), z.number()], `must be ${hint}`)
    .describe(hint)
    .transform((value, context) => {
      const parsed = parse(value);
      if (parsed !== null) return parsed;
      const given = abridge(JSON.stringify(value), 60);
      context.addIssue({ code: "custom", message: `must be ${hint}, not ${given}` });
      return z.NEVER;
    });
}

export const CommitId = z.string().regex(/^[0-9a-f]{4,64}$/, "must be a commit's id");
