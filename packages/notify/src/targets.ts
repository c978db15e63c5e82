import { randomUUID } from "node:crypto";
import type { Notification, NotifyEvent, NotifyTrial } from "@warden/protocol";
import type { NotifySettings } from "@warden/settings";
import { commandTarget } from "./command.ts";
import { type Send, sendOnce } from "./send.ts";
import { webhookTarget } from "./webhook.ts";

export interface Target {
  /** Its key under `notify`: `command`, `webhook` or `webhooks.NAME`. */
  name: string;
  events: NotifyEvent[];
  send: Send;
}

export function targetsOf(settings: NotifySettings, env: NodeJS.ProcessEnv): Target[] {
  const { command, webhook: url, webhooks, events } = settings;
  return [
    ...(command ? [{ name: "command", events, send: commandTarget(command, env) }] : []),
    ...(url ? [{ name: "webhook", events, send: webhookTarget({ url, headers: {} }) }] : []),
    ...Object.entries(webhooks).map(([name, webhook]) => ({
      name: `webhooks.${name}`,
      events: webhook.events ?? events,
      send: webhookTarget(webhook),
    })),
  ];
}

/** Sends a sample to each target, once and past its queue. */
export function tryTargets(
  settings: NotifySettings,
  env: NodeJS.ProcessEnv,
  url: string,
): Promise<NotifyTrial["targets"]> {
  const sample: Notification = {
    id: randomUUID(),
    event: "test",
    time: new Date().toISOString(),
    text: "this is a test: warden's notifications reach you here",
    url,
    data: {},
  };
  return Promise.all(
    targetsOf(settings, env).map(async ({ name, send }) => {
      const { outcome, text } = await sendOnce(send, sample, settings.timeout);
      return { name, ok: outcome === "taken", answer: text };
    }),
  );
}
