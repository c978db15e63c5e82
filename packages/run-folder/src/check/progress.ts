import { Check } from "@warden/protocol/schemas/check";
import * as z from "zod";

/** How far a run has come with its check. The runner reports it, and the next attempt is given it. */
export const CheckProgress = z.object({
  /** An attempt that begins past `work` goes straight to the check. */
  stage: z.enum(["work", "check", "done"]),
  /** The round that is under way, or next. A round that is interrupted is repeated under the same number. */
  round: z.int().min(1),
  /** While the agent works on a failure: what it was told. */
  handedBack: z.string().nullable(),
  /** Of the latest round that ended. */
  result: Check.pick({ status: true, exit_code: true, rounds: true }).nullable(),
  /** The workspace that was checked, and its `digestOfFiles`. Null once the work goes on. */
  checked: z.object({ dir: z.string(), digest: z.string() }).nullable(),
});
export type CheckProgress = z.infer<typeof CheckProgress>;

export const BEFORE_CHECK: CheckProgress = {
  stage: "work",
  round: 1,
  handedBack: null,
  result: null,
  checked: null,
};
