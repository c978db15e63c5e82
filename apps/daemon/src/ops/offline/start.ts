import { fileURLToPath } from "node:url";
import { toWardenError } from "@warden/base";
import type { OfflineMessage } from "@warden/protocol";
import { loadNativeModules } from "../builds/native-modules.ts";

/** Importing the tools loads Level, whose absence would otherwise end in a stack trace. */
export async function startOffline(verifierScript: URL): Promise<void> {
  try {
    loadNativeModules(fileURLToPath(new URL(".", verifierScript)));
  } catch (error) {
    process.send?.({ error: toWardenError(error).toBody() } satisfies OfflineMessage, () => process.exit(0));
    return;
  }
  (await import("./main.ts")).offlineMain(verifierScript);
}
