import type { CoreKeeper } from "../../core/keeper.ts";
import type { Handlers } from "../handler.ts";

type Names = "listSchedules" | `${"add" | "get" | "remove" | "pause" | "resume" | "fire"}Schedule`;

export function scheduleHandlers(keeper: CoreKeeper): Handlers<Names> {
  return {
    listSchedules: async () => ({ schedules: await keeper.core.schedules.list() }),
    addSchedule: ({ body }) => keeper.core.schedules.add(body),
    getSchedule: ({ id }) => keeper.core.schedules.get(id),
    removeSchedule: ({ id }) => keeper.core.schedules.remove(id),
    pauseSchedule: ({ id }) => keeper.core.schedules.setPaused(id, true),
    resumeSchedule: ({ id }) => keeper.core.schedules.setPaused(id, false),
    fireSchedule: async ({ id, actor }) => keeper.core.view(await keeper.core.schedules.fire(id, actor)),
  };
}
