import * as z from "zod";
import { Label, Time } from "./fields.ts";

const Day = z.iso.date("must be a day such as 2030-01-31");

export const SpendQuery = z.strictObject({
  since: Day.optional().describe("The first UTC day; by default, 30 days are covered."),
  until: Day.optional().describe("The last UTC day; today by default."),
  days: z.coerce
    .number<number>("must be a whole number")
    .int()
    .min(1)
    .max(3660)
    .optional()
    .describe("How many days are covered, where `since` is left out."),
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
  spent_usd: z.number().describe("Today. It can be more than the budget."),
});
export type Budget = z.infer<typeof Budget>;

const SubscriptionWindow = z.object({
  agent: z.string(),
  window: z.string().describe("Its length, such as `5h` or `7d`, or else the harness's word for it."),
  used_percent: z.number(),
  resets_at: Time.nullable(),
  read_at: Time.describe("When a run last heard of it. What was used elsewhere since then is not in it."),
});
export type SubscriptionWindow = z.infer<typeof SubscriptionWindow>;

const UsageLimit = z.object({
  agent: z.string(),
  until: Time.describe("When its queued runs go on."),
  is_reset_known: z.boolean().describe("If not, `until` is when warden tries again."),
});
export type UsageLimit = z.infer<typeof UsageLimit>;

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
    windows: z
      .array(SubscriptionWindow)
      .describe("How much of each agent's subscription is used, where its harness tells."),
    usage_limits: z.array(UsageLimit).describe("The agents that are at a usage limit."),
  })
  .meta({ id: "SpendReport" });
export type SpendReport = z.infer<typeof SpendReport>;
