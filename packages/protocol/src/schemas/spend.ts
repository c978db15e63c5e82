import * as z from "zod";
import { Label } from "./fields.ts";

const Day = z.iso.date("must be a day such as 2030-01-31");

export const SpendQuery = z.strictObject({
  since: Day.optional().describe("The first UTC day; by default, 30 days are covered."),
  until: Day.optional().describe("The last UTC day; today by default."),
  project: Label.optional(),
  agent: Label.optional(),
});
export type SpendQuery = z.output<typeof SpendQuery>;

const Spend = z.object({
  cost_usd: z.number().nullable().describe("The known costs. Null if there are only unknown ones."),
  runs: z.int().describe("The agent runs that started then."),
  unknown_runs: z.int().describe("How many of those have an unknown cost, which `cost_usd` leaves out."),
});
export type Spend = z.infer<typeof Spend>;

export const Budget = z.object({
  project: z.string().nullable().describe("Null for the whole fleet."),
  max_usd_per_day: z.number(),
  left_usd: z.number().describe("Of today's."),
});
export type Budget = z.infer<typeof Budget>;

export const SpendReport = z
  .object({
    since: Day,
    until: Day,
    total: Spend,
    today: Spend.extend({ day: Day }).describe("Whatever `since` and `until` are."),
    by_day: z.array(Spend.extend({ day: Day })).describe("Oldest first, less the days with no agent run."),
    by_project: z.array(Spend.extend({ project: z.string().nullable() })).describe("Dearest first."),
    by_agent: z.array(Spend.extend({ agent: z.string() })).describe("Dearest first."),
    budgets: z.array(Budget),
  })
  .meta({ id: "SpendReport" });
export type SpendReport = z.infer<typeof SpendReport>;
