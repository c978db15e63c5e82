import * as z from "zod";

/** How far the plan of a run with `--plan` has come. */
export const PlanProgress = z.discriminatedUnion("stage", [
  z.object({
    stage: z.literal("planning"),
    /** Tells the agent why its last plan was sent back. */
    feedback: z.string().nullable(),
    /** The files as this plan began, for an attempt that takes it up. `folder` tells the workspace from a copy of it. */
    before: z.object({ folder: z.string(), digest: z.string() }).optional(),
  }),
  z.object({ stage: z.literal("proposed"), text: z.string() }),
  /** `remark` is what was said with the approval. */
  z.object({ stage: z.literal("approved"), text: z.string(), remark: z.string().nullable() }),
]);
export type PlanProgress = z.infer<typeof PlanProgress>;
