import * as z from "zod";

/** How far the plan of a run with `--plan` has come. */
export const PlanProgress = z.discriminatedUnion("stage", [
  /** `feedback` tells the agent why its last plan was sent back. */
  z.object({ stage: z.literal("planning"), feedback: z.string().nullable() }),
  z.object({ stage: z.literal("proposed"), text: z.string() }),
  /** `remark` is what was said with the approval. */
  z.object({ stage: z.literal("approved"), text: z.string(), remark: z.string().nullable() }),
]);
export type PlanProgress = z.infer<typeof PlanProgress>;
