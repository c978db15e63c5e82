import * as z from "zod";

export const ArchiveBody = z.strictObject({
  as_of: z.iso.date("must be a date such as 2026-03-31").optional().describe("A UTC day; by default today."),
});

export const ArchiveReport = z.object({
  as_of: z.string(),
  bundles: z
    .array(
      z.object({
        day: z.string(),
        file: z.string(),
        runs: z.int().describe("How many it gained. None if it was only compressed."),
        bytes: z.int(),
      }),
    )
    .describe("Those that were written."),
  problems: z.array(z.object({ error: z.string(), next_step: z.string() })),
});
export type ArchiveReport = z.infer<typeof ArchiveReport>;
