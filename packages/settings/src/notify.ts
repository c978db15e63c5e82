import { Argument, Deadline, HttpUrl } from "@warden/protocol/schemas/fields";
import { NotifyEvent } from "@warden/protocol/schemas/notify";
import * as z from "zod";

export const NotifySettings = z.strictObject({
  command: z
    .array(Argument, "must be a list such as [notify-send, warden]")
    .refine(([program]) => Boolean(program), "must begin with a program")
    .optional(),
  webhook: HttpUrl.optional(),
  // A stranger can cause `issue_skipped` as often as they like, by an issue template that has the label.
  events: z.array(NotifyEvent).default(NotifyEvent.exclude(["issue_skipped"]).options),
  timeout: Deadline.prefault("10s"),
});
export type NotifySettings = z.output<typeof NotifySettings>;
