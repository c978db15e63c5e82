import type { DaemonInfo } from "@warden/protocol";
import type { DaemonOptions } from "@warden/settings";
import { startDaemon } from "./daemon.ts";

const STOP_SIGNALS = ["SIGTERM", "SIGINT", "SIGHUP"] as const;

/** Makes this process the daemon. Resolves once it answers; the process exits when it is told to stop. */
export async function daemonMain(options: DaemonOptions): Promise<DaemonInfo> {
  // Holding its starter's directory would keep that from being unmounted, and break git once it is deleted.
  process.chdir("/");
  // Whoever started it may be gone, and its pipes with it.
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
  const { info, log, stop } = await startDaemon(options);

  function die(err: unknown): never {
    log.fatal({ err }, "the daemon broke down; its runs go on");
    process.exit(1);
  }
  process.on("uncaughtException", die);

  let isStopping = false;
  for (const signal of STOP_SIGNALS) {
    process.on(signal, () => {
      if (!isStopping) stop().then(() => process.exit(0), die);
      isStopping = true;
    });
  }
  return info;
}
