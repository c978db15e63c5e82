import * as z from "zod";
import { MAX_WINDOWS } from "./no-usage.ts";

const Milliseconds = z.number().min(0).max(8.64e15);

/** What an attempt has learnt of its agent's allowance at the provider. Times are in milliseconds since the epoch. */
export const Usage = z.object({
  /** The usage limit that it has reached, unless it was served since. */
  limit: z.object({ at: Milliseconds, resetsAt: Milliseconds.nullable() }).nullable(),
  /** When a recent request that the provider served was made. */
  servedAt: Milliseconds,
  windows: z
    .array(
      z.object({
        name: z.string().max(100),
        usedPercent: z.number().min(0),
        resetsAt: Milliseconds.nullable(),
        readAt: Milliseconds,
      }),
    )
    .max(MAX_WINDOWS),
});
export type Usage = z.infer<typeof Usage>;
