import type { ChildProcess } from "node:child_process";
import { WardenError } from "@warden/base";
import type { OfflineMessage } from "@warden/protocol";

/** Waits for the result that one of warden's own programs sends over its IPC channel. */
export function childReply(
  child: ChildProcess,
  what: string,
  onProgress?: (text: string) => void,
): Promise<unknown> {
  return new Promise((resolve, reject) => {
    let failure: WardenError | undefined;
    child.on("message", (message: OfflineMessage) => {
      if ("progress" in message) onProgress?.(message.progress);
      else if ("result" in message) resolve(message.result);
      else failure = WardenError.fromBody(message.error);
    });
    child.on("error", reject);
    // A failure is reported only now, when the child has let go of the store's lock.
    child.on("close", (code, signal) => {
      const how = signal ? `was ended by ${signal}` : `exited with code ${code}`;
      const nextStep = "try again; `warden daemon` runs in the foreground and shows what goes wrong";
      reject(failure ?? new WardenError("internal", `${what} ${how} before it was done`, nextStep));
    });
  });
}
