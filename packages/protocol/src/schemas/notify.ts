import * as z from "zod";

export const NotifyEvent = z.enum([
  "check_failed",
  "check_recovered",
  "run_succeeded",
  "run_failed",
  "run_cancelled",
  "run_interrupted",
  "run_needs_input",
  "run_idle",
  "schedule_skipped",
  "change_landed",
  "change_blocked",
  "issue_skipped",
]);
export type NotifyEvent = z.infer<typeof NotifyEvent>;

export const Notification = z.object({
  /** The id stays the same over all tries to send the notification. */
  id: z.string(),
  event: z.enum([...NotifyEvent.options, "test"]),
  time: z.string(),
  /** One line for a person. */
  text: z.string(),
  /** The page of the cockpit that it is about. It holds no token. */
  url: z.string().nullable().default(null),
  data: z.record(z.string(), z.unknown()),
});
export type Notification = z.infer<typeof Notification>;

export const NotifyTrial = z
  .object({
    targets: z.array(
      z.object({
        name: z.string(),
        ok: z.boolean(),
        answer: z.string().describe("What it answered, or why it could not be reached."),
      }),
    ),
    url: z.string().describe("Where the sample links to."),
    needs_restart: z.boolean().describe("config.yaml has changed since the daemon read it."),
  })
  .meta({ id: "NotifyTrial" });
export type NotifyTrial = z.infer<typeof NotifyTrial>;
