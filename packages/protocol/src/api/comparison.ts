import * as z from "zod";
import { Change } from "../schemas/change.ts";
import { Label } from "../schemas/fields.ts";
import { Verdict } from "../schemas/verdict.ts";

export const ComparedChange = z
  .object({
    ...Change.shape,
    model: z.string().nullable(),
    run_time_ms: z.int().nullable().describe("Of all its runs. Null if none has started."),
    verdicts: z.array(Verdict).describe("Those of its latest run that has any."),
  })
  .meta({ id: "ComparedChange" });
export type ComparedChange = z.infer<typeof ComparedChange>;

export const COMPARISON_ROUTES = {
  compareChanges: {
    summary: "Some changes, each with its run time and verdicts",
    permission: "read",
    forRuns: "scoped",
    query: z.strictObject({
      runs: z
        .string()
        .min(1)
        .optional()
        .describe("The id of a run of each change, with commas between them."),
      tag: Label.optional().describe("In place of `runs`: each change with this tag, oldest first."),
    }),
    reply: z.object({ changes: z.array(ComparedChange) }),
  },
} as const;
