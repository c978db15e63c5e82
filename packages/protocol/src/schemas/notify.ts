import * as z from "zod";
import { Argument, Deadline, HttpUrl } from "./fields.ts";

export const NotifyEvent = z.enum([
  "check_failed",
  "check_recovered",
  "run_succeeded",
  "run_failed",
  "run_cancelled",
  "run_interrupted",
  "run_needs_input",
  "schedule_skipped",
]);
export type NotifyEvent = z.infer<typeof NotifyEvent>;

export const NotifySettings = z.strictObject({
  command: z
    .array(Argument, "must be a list such as [notify-send, warden]")
    .refine(([program]) => Boolean(program), "must begin with a program")
    .optional(),
  webhook: HttpUrl.optional(),
  events: z.array(NotifyEvent).default(NotifyEvent.options),
  timeout: Deadline.prefault("10s"),
});
export type NotifySettings = z.output<typeof NotifySettings>;

export const Notification = z.object({
  /** The same each time it is tried. */
  id: z.string(),
  event: NotifyEvent,
  time: z.string(),
  /** One line for a person. */
  text: z.string(),
  data: z.record(z.string(), z.unknown()),
});
export type Notification = z.infer<typeof Notification>;
