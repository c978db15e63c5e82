import fs from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { appendLines, PRIVATE_FOLDER } from "@warden/files";
import {
  type AttemptFolder,
  attemptFolder,
  FOR_SWITCH,
  readStatus,
  requestStop,
  sendToRunner,
} from "@warden/run-folder";
import { messagesIn, settledIn } from "./lost-messages.ts";

const POLL_MS = 25;
const PATIENCE_MS = 5000;

/** Before an attempt is stopped for a switch: waits until its runner knows which messages the model has. */
export async function settleMessages(folder: AttemptFolder): Promise<void> {
  // From here on, the runner hands the harness nothing more.
  requestStop(folder, FOR_SWITCH);
  const areUnderWay = (): boolean =>
    Object.values(readStatus(folder)?.messages ?? {}).some(
      (stage) => stage === "queued" || stage === "unconfirmed",
    );
  if (!areUnderWay()) return;
  sendToRunner(folder, { kind: "switch" });
  const deadline = Date.now() + PATIENCE_MS;
  while (areUnderWay() && Date.now() < deadline) await sleep(POLL_MS);
}

/**
 * For an attempt that gives way to a switch: puts the messages that have not reached the model in the next one's inbox.
 * A second call finds them there.
 */
export function passMessagesOn(folder: AttemptFolder): void {
  const next = attemptFolder(folder.run, folder.number + 1);
  const stages = readStatus(folder)?.messages ?? {};
  const done = new Set([...settledIn(folder.report), ...messagesIn(next).map(({ id }) => id)]);
  const waiting = messagesIn(folder).filter(({ id }) => !done.has(id));
  if (waiting.length === 0) return;
  fs.mkdirSync(next.dir, { recursive: true, mode: PRIVATE_FOLDER });
  appendLines(
    next.inbox,
    waiting.map(({ interrupt, ...message }) => ({
      ...message,
      ...(message.id in stages && { isLogged: true }),
    })),
  );
}
