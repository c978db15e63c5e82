import { parseJson } from "@warden/base";
import { type Line, readLines, watchFiles } from "@warden/files";
import { type AttemptFolder, type InboxMessage, isInboxMessage } from "@warden/run-folder";

const POLL_MS = 1000;

/** Hands over each message from `read` on, once and in order, and moves `read`. Returns the function that stops it. */
export function watchInbox(
  folder: AttemptFolder,
  onMessage: (message: InboxMessage) => void,
  read = { offset: 0 },
): () => void {
  function look(): void {
    for (let lines = unread(folder, read.offset); lines.length > 0; lines = unread(folder, read.offset)) {
      for (const { text, end } of lines) {
        read.offset = end;
        const message = parseJson(text);
        if (isInboxMessage(message)) onMessage(message);
      }
    }
  }

  const poll = setInterval(look, POLL_MS);
  const firstLook = setImmediate(look);
  const unwatch = watchFiles(folder.dir, [folder.inbox], look);
  return () => {
    clearImmediate(firstLook);
    clearInterval(poll);
    unwatch?.();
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
