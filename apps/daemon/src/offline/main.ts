import { findOwner } from "@warden/locking";
import { type OfflineMessage, type OfflineRequest, type OfflineTools, toWardenError } from "@warden/protocol";
import { locateDataDir } from "@warden/protocol/data-dir";
import { stopDaemon } from "./stop-daemon.ts";

export interface OfflineOptions {
  /** The script that opens copies of the store's indexes. */
  verifier: URL;
}

/** Runs one tool that needs no daemon. The client starts this as a child, so that it never loads the store itself. */
export function offlineMain(_options: OfflineOptions): void {
  process.umask(0o077);
  process.once("message", (request: OfflineRequest) => {
    void runTool(request).then(
      (result) => reply({ result }),
      (error: unknown) => reply({ error: toWardenError(error).toBody() }),
    );
  });
}

type Tools = {
  [Name in keyof OfflineTools]: (input: OfflineTools[Name]["input"]) => Promise<OfflineTools[Name]["result"]>;
};

async function runTool({ tool, dataDir: root, input }: OfflineRequest): Promise<unknown> {
  const dataDir = locateDataDir(root);
  const tools: Tools = {
    owner: async () => findOwner(dataDir),
    stop: async ({ answeringPid }) => ({ pid: await stopDaemon(dataDir, answeringPid) }),
  };
  return tools[tool](input as never);
}

function reply(message: OfflineMessage): void {
  process.send?.(message, () => process.exit(0));
}
