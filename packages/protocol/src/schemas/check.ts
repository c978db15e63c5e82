import * as z from "zod";

export const Check = z
  .object({
    command: z.string(),
    status: z
      .enum(["passed", "failed", "error"])
      .describe("`error`: it could not run, did not end, or did not see the work that was saved."),
    exit_code: z.int().nullable(),
    rounds: z.int().describe("How many times it ran."),
    commit: z
      .string()
      .nullable()
      .describe("The saved commit that the result is about. Null if there is none, or none yet."),
  })
  .meta({ id: "Check" });
export type Check = z.infer<typeof Check>;
