import fs from "node:fs";
import { isMainThread } from "node:worker_threads";
import { toStoreError } from "@warden/store/internals";
import { examine } from "./examine.ts";
import type { Message } from "./job.ts";
import { secondThreadMain } from "./second-thread.ts";

/** The child process: reads a job from stdin, and writes messages to stdout, one to a line. */
export async function verifierMain(): Promise<void> {
  if (!isMainThread) return secondThreadMain(send);
  process.umask(0o077);
  try {
    send({ verdicts: await examine(JSON.parse(fs.readFileSync(0, "utf8")), send) });
  } catch (error) {
    send({ error: toStoreError(error).toBody() });
  }
}

// Synchronous, so that the parent knows which index was open when LevelDB aborts.
function send(message: Message): void {
  try {
    fs.writeFileSync(1, `${JSON.stringify(message)}\n`);
  } catch {
    // The parent is gone, and with it the locks under which this work is safe.
    process.exit(1);
  }
}
