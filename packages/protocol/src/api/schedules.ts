import * as z from "zod";
import { Run } from "../schemas/run.ts";
import { NewSchedule, Schedule } from "../schemas/schedule.ts";

export const SCHEDULE_ROUTES = {
  listSchedules: {
    summary: "The schedules",
    permission: "read",
    reply: z.object({ schedules: z.array(Schedule) }),
  },
  addSchedule: {
    summary: "Add a schedule",
    permission: "write",
    body: NewSchedule,
    status: 201,
    reply: Schedule,
  },
  getSchedule: { summary: "One schedule, by name", permission: "read", reply: Schedule },
  removeSchedule: { summary: "Remove a schedule; its runs stay", permission: "write", reply: Schedule },
  pauseSchedule: { summary: "Let a schedule's ticks go by", permission: "write", reply: Schedule },
  resumeSchedule: { summary: "Fire again from the next tick on", permission: "write", reply: Schedule },
  fireSchedule: {
    summary: "Make a schedule's run now; of a plan, the reply is the first",
    permission: "write",
    status: 201,
    reply: Run,
  },
} as const;
