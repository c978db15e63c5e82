import { Argument, Deadline, HttpUrl } from "@warden/protocol/schemas/fields";
import { NotifyEvent } from "@warden/protocol/schemas/notify";
import * as z from "zod";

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
