import { ERROR_CODES, toWardenError } from "@warden/base";
import type { OfflineMessage } from "@warden/protocol";
import type { Context } from "../context.ts";
import { note, printError } from "../terminal/print.ts";

/** Makes this process the daemon. A detached one reports to whoever started it, and not to a terminal. */
export async function serve(context: Context, addr: string | undefined, isDetached: boolean): Promise<void> {
  const { root, loadDaemon } = context.installation;
  try {
    const { launchDaemon } = await loadDaemon();
    const info = await launchDaemon(root, {
      dataDir: context.dataDir,
      flags: { addr },
      echoLog: !isDetached,
      onProgress: (progress) => (isDetached ? void tellStarter({ progress }) : note(progress)),
    });
    if (isDetached) await tellStarter({ result: info });
  } catch (thrown) {
    const error = toWardenError(thrown);
    if (isDetached) await tellStarter({ error: error.toBody() });
    else printError(error);
    // What it had opened by then would keep the process alive.
    process.exit(ERROR_CODES[error.code].exit);
  }
}

// The starter may have been interrupted, which is no reason to stop.
function tellStarter(message: OfflineMessage): Promise<void> {
  return new Promise((resolve) => {
    if (process.connected) process.send?.(message, () => resolve());
    else resolve();
  });
}
