import fs from "node:fs";
import { parseJson } from "@warden/base";
import type { NotifyEvent } from "@warden/protocol";
import { Notification } from "@warden/protocol/schemas/notify";
import type { Secret } from "@warden/secrets";
import { NotifySettings } from "@warden/settings";
import * as z from "zod";

/** Something to tell. Its text starts with a word of warden's own, so that no program takes it for an option. */
export interface NewNotification {
  event: NotifyEvent;
  text: string;
  url?: string;
  data: Record<string, unknown>;
  /** Those of the run that it tells of. The notifier redacts them, along with those of its own environment. */
  secrets: Secret[];
}

/** What has been told, so that a change is told once. */
const Told = z.object({
  failingChecks: z.array(z.string()).default([]),
  /** How far the feed has been read. */
  feed: z.int().nullable().default(null),
  /** The open question, or the ended turn, of each run that has one. */
  questions: z.record(z.string(), z.string()).default({}),
});
export type Told = z.infer<typeof Told>;

const Unsent = z.array(Notification).default([]);

/** One file, so that a change is marked as told and queued in one step. It is not in the store, which may be the news. */
const Ledger = z.object({
  told: Told.prefault({}),
  command: Unsent,
  webhook: Unsent,
  /** Those of the named webhooks, by their targets' names. */
  webhooks: z.record(z.string(), Unsent).default({}),
  /** Those last in use, for when a broken config.yaml is itself the news. */
  settings: NotifySettings.extend({ timeout: z.number() }).optional(),
});
export type Ledger = z.infer<typeof Ledger>;

/** One that is missing or unreadable starts afresh: better a repeated alarm than none. */
export function readLedger(file: string): Ledger {
  try {
    return Ledger.parse(parseJson(fs.readFileSync(file, "utf8")));
  } catch {
    return Ledger.parse({});
  }
}
