import * as z from "zod";
import { Caller, PlanSpec } from "../api/requests.ts";
import { OVERLAPS } from "../choices.ts";
import { Handle, Label, Time } from "./fields.ts";
import { Run } from "./run.ts";

export const NewSchedule = z.strictObject({
  name: Handle,
  cron: Label.optional().describe("5 fields, or 6 with seconds first."),
  at: Label.optional().describe(
    "Once: an ISO 8601 time, `23:00`, `tomorrow 9am` or `in 2h`. One with no offset is read in `tz`.",
  ),
  tz: Label.optional().describe("An IANA time zone; the daemon's by default."),
  overlap: z.enum(OVERLAPS).default("skip").describe("For a tick that comes while an earlier run is active."),
  catch_up: z.boolean().default(false).describe("Make up for missed ticks, with one run."),
  run: PlanSpec,
  caller: Caller.optional().describe(
    "Its directory and umask are kept. The runs get the daemon's environment.",
  ),
});
export type NewSchedule = z.output<typeof NewSchedule>;

const ScheduleOutcome = z.object({
  time: Time.describe("Of the tick, or of the request to fire."),
  run_id: z.string().nullable(),
  skipped: z.string().nullable().describe("Why it made no run."),
});

export const Schedule = z
  .object({
    name: z.string(),
    cron: z.string().nullable(),
    at: Time.nullable(),
    tz: z.string(),
    overlap: z.enum(OVERLAPS),
    catch_up: z.boolean(),
    paused: z.boolean(),
    run: Run.pick({ prompt: true, command: true, project: true, agent: true, cwd: true }).extend({
      repo: z.string().nullable().describe("Without its credential."),
      env_names: z.array(z.string()),
    }),
    next_at: Time.nullable().describe("Null while it is paused, and once it has no tick left."),
    last: ScheduleOutcome.nullable(),
    last_run: Run.pick({ id: true, state: true, reason: true }).nullable(),
    skips: z.int().describe("In a row."),
    created_at: Time,
  })
  .meta({ id: "Schedule" });
export type Schedule = z.infer<typeof Schedule>;
