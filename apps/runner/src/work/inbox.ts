import fs from "node:fs";
import path from "node:path";
import { type AttemptFolder, InboxMessage, type Line, parseJson, readLines } from "@warden/run-folder";

const POLL_MS = 1000;

/** Hands over each message once, in order. Returns the function that stops it. */
export function watchInbox(folder: AttemptFolder, onMessage: (message: InboxMessage) => void): () => void {
  let offset = 0;
  function look(): void {
    for (let lines = unread(folder, offset); lines.length > 0; lines = unread(folder, offset)) {
      for (const { text, end } of lines) {
        offset = end;
        const message = InboxMessage.safeParse(parseJson(text));
        if (message.success) onMessage(message.data);
      }
    }
  }

  const poll = setInterval(look, POLL_MS);
  const firstLook = setImmediate(look);
  const watcher = watch(folder, look);
  return () => {
    clearImmediate(firstLook);
    clearInterval(poll);
    watcher?.close();
  };
}

function unread(folder: AttemptFolder, offset: number): Line[] {
  try {
    return readLines(folder.inbox, offset);
  } catch {
    // The next poll looks again.
    return [];
  }
}

/** A user has only so many watchers (128 by default on Linux). Without one, the poll does the job. */
function watch(folder: AttemptFolder, look: () => void): fs.FSWatcher | null {
  const inbox = path.basename(folder.inbox);
  try {
    return fs.watch(folder.dir, (_, name) => name === inbox && look()).on("error", () => {});
  } catch {
    return null;
  }
}
