import { Argument, Deadline, HttpUrl } from "@warden/protocol/schemas/fields";
import { NotifyEvent } from "@warden/protocol/schemas/notify";
import * as z from "zod";

const WebhookSettings = z.strictObject({
  url: HttpUrl,
  format: z.enum(["json", "slack", "ntfy"]).optional(),
  // `fetch` would refuse any other header with an error that quotes it, and a header is often a secret.
  headers: z
    .record(
      z.string().regex(/^[\w!#$%&'*+.^`|~-]+$/, "is not a header's name"),
      z.string().regex(/^[\t -~]*$/, "must be one line of ASCII text"),
    )
    .default({}),
  events: z.array(NotifyEvent).optional(),
});
export type WebhookSettings = z.output<typeof WebhookSettings>;

const WebhookName = z.string().regex(/^[a-z][\w-]*$/i, "must be a word of letters, digits, - and _");

export const NotifySettings = z.strictObject({
  command: z
    .array(Argument, "must be a list such as [notify-send, warden]")
    .refine(([program]) => Boolean(program), "must begin with a program")
    .optional(),
  webhook: HttpUrl.optional(),
  webhooks: z.record(WebhookName, WebhookSettings).default({}),
  // A stranger can cause `issue_skipped` as often as they like, by an issue template that has the label.
  events: z.array(NotifyEvent).default(NotifyEvent.exclude(["issue_skipped"]).options),
  timeout: Deadline.prefault("10s"),
});
export type NotifySettings = z.output<typeof NotifySettings>;
