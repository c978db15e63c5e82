import fs from "node:fs";
import { parseJson } from "@warden/base";
import { appendLines, readIfPresent } from "@warden/files";
import type { InboxMessage } from "./inbox.ts";
import type { AttemptFolder } from "./paths.ts";
import { RunnerStatus } from "./runner-messages.ts";

export function hasRunner(attempt: AttemptFolder): boolean {
  return fs.existsSync(attempt.task);
}

/** Null until the runner has written one, and for one that a power cut has emptied. */
export function readStatus(attempt: AttemptFolder): RunnerStatus | null {
  const text = readIfPresent(attempt.status);
  return text === null ? null : (RunnerStatus.safeParse(parseJson(text)).data ?? null);
}

export function sendToRunner(attempt: AttemptFolder, message: InboxMessage): void {
  appendLines(attempt.inbox, [message]);
}
