import * as z from "zod";
import { LIMITS } from "../limits.ts";
import { Argument, Label, Time } from "./fields.ts";

export const Opinion = z.object({
  verdict: z.enum(["pass", "concerns", "fail"]),
  reasons: z
    .array(
      z.object({
        text: z.string().trim().min(1).max(LIMITS.reasonCharacters),
        events: z
          .array(z.int().min(1))
          .max(LIMITS.reasonEvents)
          .describe("The `seq` of the run's events that show it."),
      }),
    )
    .min(1)
    .max(LIMITS.verdictReasons),
});
export type Opinion = z.infer<typeof Opinion>;

export const NewVerdict = z.strictObject({
  ...Opinion.shape,
  model: Label,
  cost_usd: z.number().min(0).nullable(),
  abridged: z.boolean().default(false).describe("The model was shown only part of the transcript or diff."),
  check: z
    .strictObject({ run_id: Label, command: Argument, passed: z.boolean() })
    .nullable()
    .default(null)
    .describe("The run that checked the delivered branch."),
});
export type NewVerdict = z.infer<typeof NewVerdict>;

export const Verdict = z
  .object({
    ...NewVerdict.shape,
    source: z.literal("model").describe("A verdict is a model's opinion, and never a person's."),
    actor: z.string(),
    created_at: Time,
  })
  .meta({ id: "Verdict" });
export type Verdict = z.infer<typeof Verdict>;
