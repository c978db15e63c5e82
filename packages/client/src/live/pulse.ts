import type { Client } from "../client.ts";
import { silenceError } from "../connection/unreachable.ts";
import { pause } from "../pause.ts";

/** Throws once the daemon stops answering, or stops accepting the token. An open stream looks the same quiet as frozen. */
export async function watchPulse(
  client: Client,
  everyMs: number,
  signal: AbortSignal,
  onBeat: () => void,
): Promise<void> {
  for (await pause(everyMs, signal); !signal.aborted; await pause(everyMs, signal)) {
    let timer: ReturnType<typeof setTimeout> | undefined;
    const silence = new Promise((_, reject) => {
      timer = setTimeout(() => reject(silenceError()), everyMs);
    });
    await Promise.race([client.call("whoami", { signal }), silence]).finally(() => clearTimeout(timer));
    onBeat();
  }
}
