import { Run } from "@warden/protocol/schemas/run";
import * as z from "zod";
import { firstThatFit, REPLY_BYTES, shortened } from "../bounds.ts";

const TEXT_IN_A_LIST = 1000;

export const BriefRuns = z.object({
  runs: z.array(
    Run.pick({
      id: true,
      name: true,
      agent: true,
      state: true,
      activity: true,
      reason: true,
      detail: true,
      summary: true,
      question: true,
      cost_usd: true,
    }),
  ),
  total: z.int().describe("More than `runs` has, if they did not all fit."),
});

/** What an orchestrator needs of each run, so that a whole plan fits in a reply. */
export function briefRuns(runs: Run[]): z.infer<typeof BriefRuns> {
  const brief = runs.map(
    ({ id, name, agent, state, activity, reason, detail, summary, question, cost_usd }) =>
      shortened(
        { id, name, agent, state, activity, reason, detail, summary, question, cost_usd },
        TEXT_IN_A_LIST,
      ),
  );
  return { runs: firstThatFit(brief, REPLY_BYTES - 1000), total: runs.length };
}
