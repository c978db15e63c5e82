import * as z from "zod";

export const NotifyEvent = z.enum([
  "check_failed",
  "check_recovered",
  "run_succeeded",
  "run_failed",
  "run_cancelled",
  "run_interrupted",
  "run_needs_input",
  "schedule_skipped",
  "change_landed",
  "change_blocked",
  "issue_skipped",
]);
export type NotifyEvent = z.infer<typeof NotifyEvent>;

export const Notification = z.object({
  /** The id stays the same over all tries to send the notification. */
  id: z.string(),
  event: NotifyEvent,
  time: z.string(),
  /** One line for a person. */
  text: z.string(),
  data: z.record(z.string(), z.unknown()),
});
export type Notification = z.infer<typeof Notification>;
