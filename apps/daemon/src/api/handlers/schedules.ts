import type { Schedules } from "../../automation/schedules/schedules.ts";
import type { StoreGate } from "../../runs/store/store-gate.ts";
import type { RunViews } from "../../runs/view.ts";
import type { Handlers } from "../http/handler.ts";

type Names = "listSchedules" | `${"add" | "get" | "remove" | "pause" | "resume" | "fire"}Schedule`;

interface ScheduleServices extends RunViews {
  schedules: Schedules;
}

export function scheduleHandlers(gate: StoreGate<ScheduleServices>): Handlers<Names> {
  return {
    listSchedules: async () => ({ schedules: await gate.services.schedules.list() }),
    addSchedule: ({ body }) => gate.services.schedules.add(body),
    getSchedule: ({ id }) => gate.services.schedules.get(id),
    removeSchedule: ({ id }) => gate.services.schedules.remove(id),
    pauseSchedule: ({ id }) => gate.services.schedules.setPaused(id, true),
    resumeSchedule: ({ id }) => gate.services.schedules.setPaused(id, false),
    fireSchedule: async ({ id, actor }) => gate.services.view(await gate.services.schedules.fire(id, actor)),
  };
}
